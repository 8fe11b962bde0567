import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import { type Connection, Refusal } from "../../net/connection.ts";
import { randomId } from "../../net/ids.ts";
import { TableContext } from "../../store/table.ts";

const CHUNK_BYTES = 256 * 1024;
const MOST_RESTARTS = 5;

export interface UploadProgress {
  file: File;
  sent: number;
}

/** Sends a file unless the server has it, and gives the id by which a command or a query names it. */
export type Upload = (file: File) => Promise<string>;

class Cancelled extends Error {}

async function readChunk(file: File, offset: number): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.slice(offset, offset + CHUNK_BYTES).arrayBuffer());
  } catch {
    throw new Refusal(
      "invalid",
      `${file.name} cannot be read. It may be a folder, or have changed since you chose it.`,
    );
  }
}

/** The server keeps an upload for one socket, so work that a lost connection cuts short starts again from the top. */
class Uploader {
  private readonly sent = new Map<File, { upload: string; greeting: number }>();
  private job = 0;

  constructor(
    private readonly connection: Connection,
    private readonly onProgress: (progress: UploadProgress | null) => void,
  ) {}

  cancel(): void {
    this.job += 1;
    this.onProgress(null);
  }

  /** Rejects with `Cancelled` once it is cancelled or overtaken by other work. */
  async run<Result>(work: (upload: Upload) => Promise<Result>): Promise<Result> {
    const job = ++this.job;
    const proceed = () => {
      if (job !== this.job) throw new Cancelled();
    };
    for (let restarts = 0; ; restarts++) {
      const greeting = this.connection.greetings;
      try {
        const result = await work((file) => this.send(file, proceed));
        proceed();
        return result;
      } catch (error) {
        proceed();
        this.onProgress(null);
        this.sent.clear();
        if (greeting === this.connection.greetings || restarts === MOST_RESTARTS) throw error;
      }
    }
  }

  private async send(file: File, proceed: () => void): Promise<string> {
    const greeting = this.connection.greetings;
    const earlier = this.sent.get(file);
    if (earlier?.greeting === greeting) return earlier.upload;
    const upload = randomId();
    const filename = [...file.name].slice(-255).join("");
    let offset = 0;
    do {
      this.onProgress({ file, sent: offset });
      const data = await readChunk(file, offset);
      await this.connection.upload({ upload, filename, size: file.size, offset, data });
      proceed();
      offset += CHUNK_BYTES;
    } while (offset < file.size);
    this.onProgress(null);
    this.sent.set(file, { upload, greeting });
    return upload;
  }
}

/** For a form that sends files. `run` gives null if the work is refused or cancelled; closing the form cancels it. */
export function useUploads(own?: Connection) {
  const table = useContext(TableContext);
  const connection = (own ?? table?.connection) as Connection;
  const [progress, setProgress] = useState<UploadProgress | null>(null);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const uploader = useMemo(() => new Uploader(connection, setProgress), [connection]);
  useEffect(() => () => uploader.cancel(), [uploader]);
  const run = async <Result>(work: (upload: Upload) => Promise<Result>): Promise<Result | null> => {
    setBusy(true);
    setRefusal(null);
    try {
      const result = await uploader.run(work);
      setBusy(false);
      return result;
    } catch (error) {
      if (error instanceof Cancelled) return null;
      setBusy(false);
      setRefusal((error as Error).message);
      return null;
    }
  };
  const cancel = () => {
    uploader.cancel();
    setBusy(false);
    setRefusal(null);
  };
  return { run, cancel, progress, busy, refusal };
}
