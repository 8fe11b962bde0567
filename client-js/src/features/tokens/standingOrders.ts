import type { OrdersView } from "../../wire.ts";

/** The standing orders for a defence. */
export const ORDERS: [defend: OrdersView["defend"], label: string, icon: string][] = [
  ["ask", "Ask each time", "info"],
  ["always", "Always use the best defence", "shield"],
  ["never", "Never defend", "cross"],
];
