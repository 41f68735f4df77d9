import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { openPage, type OpenPage } from './open-page';

/** A page for all the tests of a file, with the short ways to find things on it. */
export function usePage(name: 'popover' | 'preferences') {
  const ui = {} as OpenPage;
  beforeAll(async () => void Object.assign(ui, await openPage(name)));
  afterAll(() => ui.close?.());
  afterEach(() => expect(ui.errors.splice(0)).toEqual([]));
  const role = (role, name, within = ui.page) => within.getByRole(role, { name, exact: true });
  return {
    ui,
    role,
    button: (name, within = ui.page) => role('button', name, within),
    entry: (look, id) => ui.page.locator(`.${look}[data-agent=${id}]`),
    sees: (text) => ui.page.getByText(text).first().waitFor(),
    expectSent: (name, payloads) => expect.poll(() => ui.sent(name)).toEqual(payloads),
  };
}
