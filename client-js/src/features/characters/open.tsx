import { openDialog } from "../../ui/Dialog.tsx";
import { lazy } from "../../ui/lazy.tsx";

export const NewCharacter = lazy(async () => (await import("./NewCharacter.tsx")).NewCharacter);
const ReviewProposal = lazy(async () => (await import("./ReviewProposal.tsx")).ReviewProposal);

export function openNewCharacter(file?: File): void {
  openDialog((close) => <NewCharacter start={file} onClose={close} />);
}

export function openProposal(id: string): void {
  openDialog((close) => <ReviewProposal id={id} onClose={close} />);
}
