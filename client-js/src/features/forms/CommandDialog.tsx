import type { ComponentChildren } from "preact";
import { useAttempt } from "../../store/useAttempt.ts";
import { Button } from "../../ui/Button.tsx";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Notices.tsx";
import type { AnyDo } from "../../wire.ts";

interface CommandProps extends Closable {
  title: string;
  /** The words on the button that sends it. */
  action: string;
  /** Null while there is nothing to send. */
  command: AnyDo | null;
  /** Sent if the command is past a limit. */
  lesser?: AnyDo;
  /** The words on the button that closes it unsent. */
  dismiss?: string;
  onDone?: () => void;
  danger?: boolean;
  size?: "small" | "medium";
  children: ComponentChildren;
}

/** A form for one command. It closes when the command is done, and stays, with the reason, when it is refused. */
export function CommandDialog(props: CommandProps) {
  const { title, action, command, dismiss = "Cancel", danger, size = "small", onDone, onClose, children } = props;
  const { attempt, busy, refusal } = useAttempt();
  const submit = async () => {
    if (!command || !(await attempt(command, props.lesser))) return;
    onClose();
    onDone?.();
  };
  const footer = (
    <>
      <Button onClick={onClose}>{dismiss}</Button>
      <Button type="submit" variant={danger ? "danger" : "primary"} disabled={!command} aria-busy={busy}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} size={size} onClose={onClose} onSubmit={submit} footer={footer}>
      <div class="stack">
        {children}
        <Problem text={refusal} />
      </div>
    </Dialog>
  );
}
