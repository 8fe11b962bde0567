import { Pencil, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { IconButton } from "../../ui/Button.tsx";
import type { Data } from "../forms/schema.ts";
import { ItemDialog } from "../gear/ItemDialog.tsx";
import { ItemLine } from "../gear/ItemLine.tsx";
import { type Kind, useDescription } from "../gear/kinds.ts";
import { StockList } from "../gear/StockList.tsx";

function Picked({ kind, data }: { kind: Kind; data: Data }) {
  const described = useDescription(kind, data);
  return <ItemLine icon={described?.icon || "bolt"} name={String(data.name)} summary={described?.text ?? ""} />;
}

interface Props {
  kind: Kind;
  value: Data | null;
  onChange: (value: Data | null) => void;
}

/** One power or effect, from the stock or the form. */
export function PickItem({ kind, value, onChange }: Props) {
  const [making, setMaking] = useState(false);
  const save = (data: Data) => void onChange(data);
  return (
    <div class="request-item">
      {value ? (
        <div class="row">
          <Picked kind={kind} data={value} />
          <IconButton small icon={Pencil} label={`Change ${value.name}`} onClick={() => setMaking(true)} />
          <IconButton small icon={X} label={`Pick another ${kind}`} onClick={() => onChange(null)} />
        </div>
      ) : (
        <StockList kind={kind} onPick={({ data }) => onChange(data)} onNew={() => setMaking(true)} />
      )}
      {making && (
        <ItemDialog
          kind={kind}
          title={value ? `Change ${value.name}` : `New ${kind}`}
          action="Use it"
          start={value ?? undefined}
          onSave={save}
          onClose={() => setMaking(false)}
        />
      )}
    </div>
  );
}
