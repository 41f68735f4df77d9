import { render, type ComponentChild, type ComponentType } from 'preact';
import type { View } from '../../main/model/ipc';

/** Draws the page from the current view, and again from each one that the main process pushes. */
export function mount(Page: ComponentType<{ view: View }>, ready = Promise.resolve()): void {
  const draw = (page: ComponentChild): void => void ready.then(() => render(page, document.body));
  let pushed = false;
  window.panelight.onView((json) => {
    const view = JSON.parse(json) as View;
    pushed = true;
    draw(<Page view={view} />);
  });
  void window.panelight.request('getView', undefined).then((outcome) => {
    if (pushed) return;
    const page = outcome.ok ? <Page view={outcome.value} /> : <p role="alert">{outcome.message}</p>;
    draw(page);
  });
}
