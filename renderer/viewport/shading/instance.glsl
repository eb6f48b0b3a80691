in vec3 position;
// The first three rows of the instance's matrix.
in vec4 row0, row1, row2;
uniform mat4 viewMatrix, projectionMatrix;

mat4x3 instanceMatrix() {
  return transpose(mat3x4(row0, row1, row2));
}
