// The speed peer: assimp, from a file to indexed triangles. It prints the number of triangles in the scene.
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <cstdio>

static long triangles(const aiScene *scene, const aiNode *node) {
  long count = 0;
  for (unsigned i = 0; i < node->mNumMeshes; i++) {
    const aiMesh *mesh = scene->mMeshes[node->mMeshes[i]];
    for (unsigned face = 0; face < mesh->mNumFaces; face++) count += mesh->mFaces[face].mNumIndices == 3;
  }
  for (unsigned i = 0; i < node->mNumChildren; i++) count += triangles(scene, node->mChildren[i]);
  return count;
}

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene *scene = importer.ReadFile(argv[1], aiProcess_Triangulate | aiProcess_JoinIdenticalVertices);
  if (!scene || !scene->mRootNode) return fprintf(stderr, "%s\n", importer.GetErrorString()), 1;
  printf("{\"triangles\":%ld}\n", triangles(scene, scene->mRootNode));
}
