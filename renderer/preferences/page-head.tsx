import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../shared/icon';

interface PageHeadProps {
  title: string;
  back: { label: string; go: () => void };
  children?: ComponentChildren;
}

/** The top of a page inside a section. It takes the focus, since the button that led here is gone. */
export function PageHead({ title, back, children }: PageHeadProps): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus();
    heading.current?.closest('main')?.scrollTo(0, 0);
  }, []);
  return (
    <div class="page-head">
      <button type="button" class="ghost" aria-label={`Back to ${back.label}`} onClick={back.go}>
        <Icon name="back" />
      </button>
      <h2 class="clip" ref={heading} tabIndex={-1}>
        {title}
      </h2>
      {children}
    </div>
  );
}
