// A browser drops the focus to the body when its element is removed or disabled, and a keyboard must then start over.
import { useEffect } from 'react';

const REGIONS = '[role="dialog"], section, main';

interface Place {
  readonly element: HTMLElement;
  readonly parent: Element | null;
  readonly position: number;
  /** Those around it, the nearest first. */
  readonly regions: readonly HTMLElement[];
}

function regionsAround(element: Element): HTMLElement[] {
  const region = element.parentElement?.closest<HTMLElement>(REGIONS);
  return region ? [region, ...regionsAround(region)] : [];
}

function placeOf(element: HTMLElement): Place {
  const parent = element.parentElement;
  const position = [...(parent?.children ?? [])].indexOf(element);
  return { element, parent, position, regions: regionsAround(element) };
}

const isUsable = (element: Element) => element.isConnected && !element.matches(':disabled');

/** The same picker on the page that it led to, or the button that has taken a button's place. */
function successorOf({ element, parent, position }: Place): HTMLElement | undefined {
  if (element instanceof HTMLSelectElement && element.ariaLabel) {
    const pickers = [...document.querySelectorAll('select')];
    return pickers.find((one) => one.ariaLabel === element.ariaLabel && isUsable(one));
  }
  const next = parent?.children[position];
  const areButtons = element instanceof HTMLButtonElement && next instanceof HTMLButtonElement;
  return areButtons && isUsable(next) ? next : undefined;
}

/** Keeps the focus where it was, or as near as possible. A button that was busy gets it back. */
export function useKeptFocus(): void {
  useEffect(() => {
    let last: Place | undefined;
    let standIn: HTMLElement | undefined;

    function keep() {
      if (!last) return;
      const active = document.activeElement;
      if (isUsable(last.element)) {
        if (active === standIn) last.element.focus({ preventScroll: true });
        return;
      }
      if (active !== document.body && active !== last.element) return;
      const successor = successorOf(last);
      if (successor) return successor.focus({ preventScroll: true });
      standIn = last.regions.find(isUsable) ?? document.querySelector('main') ?? undefined;
      standIn?.setAttribute('tabindex', '-1');
      standIn?.focus({ preventScroll: true });
    }

    function note({ target }: FocusEvent) {
      if (target !== standIn && target instanceof HTMLElement)
        [last, standIn] = [placeOf(target), undefined];
    }

    document.addEventListener('focusin', note);
    const observer = new MutationObserver(keep);
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      attributeFilter: ['disabled'],
    });
    return () => {
      document.removeEventListener('focusin', note);
      observer.disconnect();
    };
  }, []);
}
