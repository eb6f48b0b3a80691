import axe from 'axe-core';
import { expect } from './app.js';

/** The app's theme must be `system`. Each finding is a line: the theme, the rule, the element and the reason. */
export async function seriousFlaws(page) {
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source);
  const flaws = [];
  for (const theme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme: theme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', theme);
    // The themes differ in colour alone.
    const options = {
      resultTypes: ['violations'],
      ...(theme === 'light' && { runOnly: ['color-contrast', 'link-in-text-block'] }),
    };
    const violations = await page.evaluate(async (options) => (await globalThis.axe.run(options)).violations, options);
    for (const { id, impact, nodes } of violations) {
      if (impact !== 'serious' && impact !== 'critical') continue;
      flaws.push(...nodes.map(({ html, failureSummary }) => `${theme} ${id}: ${html} ${failureSummary}`));
    }
  }
  return flaws;
}
