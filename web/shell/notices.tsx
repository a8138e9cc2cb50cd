import { IconButton } from "#web/components/icon.tsx";
import { Prose } from "#web/components/prose.tsx";
import { dismiss, notices } from "#web/state/notices.ts";

export function Notices() {
  return (
    <div class="notices" role="log" aria-label="Notices">
      {notices.value.map((notice) => (
        <div key={notice.text} class={notice.problem ? "notice problem" : "notice"}>
          <p>
            <Prose text={notice.text} />
          </p>
          {notice.action && (
            <button
              type="button"
              class="outlined"
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
