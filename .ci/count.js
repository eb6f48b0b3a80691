// Sums up the reports of the suites. The arguments name the steps that failed, and each counts as a failure.
import { existsSync, readFileSync } from 'node:fs';

const report = (name) => {
  const path = `test-results/${name}.json`;
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
};

const sum = (count) => (report('unit')[count] ?? 0) + (report('library')[count] ?? 0);
const [numPassedTests, numFailedTests] = [sum('numPassedTests'), sum('numFailedTests')];
const played = (count) => (report('e2e').stats?.[count] ?? 0) + (report('install').stats?.[count] ?? 0);
const [expected, unexpected] = [played('expected'), played('unexpected')];
const steps = process.argv.slice(2);
const failedTests = numFailedTests + unexpected;
// A step of tests can also fail with no test to show for it, as when the build does.
const failed = failedTests + steps.filter((step) => !['tests', 'installs'].includes(step) || !failedTests).length;

if (steps.length) console.log(`Steps that went wrong: ${steps.join(', ')}`);
console.log(`${numPassedTests + expected} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
