import { useCallback, useState } from 'react';

/** A panel behind another tab stays mounted. This tells it when it can leave costly work undone. */
export function useOnScreen() {
  const [isOnScreen, setOnScreen] = useState(false);
  const ref = useCallback((element: HTMLElement) => {
    const observer = new IntersectionObserver((entries) => setOnScreen(!!entries.at(-1)?.isIntersecting));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [isOnScreen, ref] as const;
}
