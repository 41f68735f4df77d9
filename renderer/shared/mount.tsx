import { render, type ComponentType } from 'preact';
import type { View } from '../../main/model/ipc';

/** Draws the page from the current view, and again from each one that the main process pushes. */
export function mount(Page: ComponentType<{ view: View }>): void {
  let pushed = false;
  window.panelight.onView((view) => {
    pushed = true;
    render(<Page view={view} />, document.body);
  });
  void window.panelight.request('getView', undefined).then((outcome) => {
    if (pushed) return;
    const page = outcome.ok ? <Page view={outcome.value} /> : <p role="alert">{outcome.message}</p>;
    render(page, document.body);
  });
}
