/** An icon of game-icons.net, as the outline of a filled shape in a square of 512. build.mjs supplies it. */
declare module "game-icon:*" {
  const outline: string;
  export default outline;
}
