import type { Service } from '../../api/service';

/** What the handlers of the pages' requests may use of the app. */
export interface HandlerContext {
  /** The current one: entering or leaving the demo replaces it. */
  service(): Service;
  hidePopover(): void;
  showPopover(): Promise<void>;
  /** For what was asked outside a page, or hid it: the popover opens to say what went wrong. */
  showingFailure(action: () => Promise<void> | void): void;
}
