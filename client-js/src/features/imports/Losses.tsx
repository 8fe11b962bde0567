import { ClipboardCopy, ClipboardList, Download } from "lucide-preact";
import { saveFile } from "../../store/saveFile.ts";
import { useTable } from "../../store/table.ts";
import { useAsk } from "../../store/useAsk.ts";
import { useOpenDialog } from "../../store/useOpenDialog.tsx";
import { Button } from "../../ui/Button.tsx";
import { copyText } from "../../ui/clipboard.ts";
import { type Closable, Dialog } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Notices.tsx";

interface Props {
  /** With none, the latest. */
  fight?: string;
}

function Losses({ fight, onClose }: Closable & Props) {
  const store = useTable();
  const ask = { type: "losses", fight: fight ?? null } as const;
  const { answer, error } = useAsk(ask);
  const footer = (
    <>
      <Button icon={Download} disabled={!answer} onClick={() => saveFile(store, ask)}>
        Download
      </Button>
      <Button variant="primary" icon={ClipboardCopy} autofocus onClick={() => answer && copyText(answer.text)}>
        Copy
      </Button>
    </>
  );
  return (
    <Dialog title="What each character lost" size="small" onClose={onClose} footer={footer}>
      <Problem text={error} />
      <pre class="import-losses">{answer?.text}</pre>
    </Dialog>
  );
}

/** For a GM who keeps the sheets somewhere else: what to write on them after a fight. Others see nothing. */
export function LossesButton({ fight }: Props) {
  const open = useOpenDialog();
  if (!useTable().isGm) return null;
  return (
    <Button icon={ClipboardList} onClick={() => open((close) => <Losses fight={fight} onClose={close} />)}>
      Losses
    </Button>
  );
}
