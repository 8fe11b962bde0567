import { useContext, useRef } from "preact/hooks";
import type { Connection } from "../../net/connection.ts";
import { TableContext } from "../../store/table.ts";
import { Button, type ButtonProps } from "../../ui/Button.tsx";
import { Gauge } from "../../ui/Gauge.tsx";
import { fileSize } from "./files.ts";
import type { UploadProgress } from "./useUploads.ts";
import "./FileControls.css";

interface PickProps extends ButtonProps {
  accept?: string;
  multiple?: boolean;
  onFiles: (files: [File, ...File[]]) => void;
}

export function FileButton({ accept, multiple, onFiles, ...button }: PickProps) {
  const input = useRef<HTMLInputElement>(null);
  const take = () => {
    const field = input.current as HTMLInputElement;
    const [first, ...others] = field.files ?? [];
    // Otherwise the same file, once mended, could not be chosen again.
    field.value = "";
    if (first) onFiles([first, ...others]);
  };
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden accept={accept} multiple={multiple} onChange={take} />
    </>
  );
}

interface BarProps {
  progress: UploadProgress | null;
  onCancel: () => void;
  /** For a page that has no table. */
  connection?: Connection;
}

export function UploadBar({ progress, onCancel, connection }: BarProps) {
  const table = useContext(TableContext);
  const connected = (connection ?? table?.connection)?.state.value === "open";
  if (!progress) return null;
  const { file, sent } = progress;
  const share = sent / (file.size || 1);
  return (
    <div class="upload-bar">
      <div class="grow" role="progressbar" aria-label={`Sending ${file.name}`} aria-valuenow={Math.round(share * 100)}>
        <p class="row small">
          <span class="grow truncate">{connected ? `Sending ${file.name}` : "Waiting for the connection…"}</span>
          <span class="muted">
            {fileSize(sent)} of {fileSize(file.size)}
          </span>
        </p>
        <Gauge share={share} />
      </div>
      <Button small onClick={onCancel}>
        Stop
      </Button>
    </div>
  );
}
