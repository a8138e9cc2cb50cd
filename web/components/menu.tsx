import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./icon.tsx";

interface MenuProps {
  label: string;
  /** Shown in place of the label. */
  icon?: IconName;
  /** Drawn only while the menu is open. */
  children: ComponentChildren;
}

export function Menu({ label, icon, children }: MenuProps) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [place, setPlace] = useState<Record<string, string>>();
  return (
    <>
      <button
        ref={button}
        type="button"
        class={icon && "icon-only"}
        popoverTarget={id}
        title={icon && label}
        aria-label={icon && label}
      >
        {!icon && label}
        <Icon name={icon ?? "down"} />
      </button>
      <div
        id={id}
        class="menu"
        popover="auto"
        style={place}
        onBeforeToggle={({ newState }) =>
          setPlace(newState === "open" && button.current ? beside(button.current) : undefined)
        }
      >
        {place && children}
      </div>
    </>
  );
}

/** Opens towards the larger part of the window. */
function beside(button: HTMLElement): Record<string, string> {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  const [side, inset] = left + right < width ? ["left", left] : ["right", width - right];
  const [edge, offset] = top < height * 0.65 ? ["top", bottom] : ["bottom", height - top];
  return {
    [side]: `${inset}px`,
    [edge]: `${offset + 4}px`,
    maxWidth: `min(24rem, ${width - inset - 4}px)`,
    maxHeight: `${height - offset - 12}px`,
  };
}

interface MenuItemProps {
  onChoose: () => void;
  /** A second, smaller line. */
  detail?: string;
  children: ComponentChildren;
}

export function MenuItem({ onChoose, detail, children }: MenuItemProps) {
  return (
    <button
      type="button"
      class="item"
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onChoose();
      }}
    >
      {children}
      {detail && <small>{detail}</small>}
    </button>
  );
}
