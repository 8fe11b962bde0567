const link = (href: string, text: string) => (
  <a href={href} target="_blank" rel="noreferrer">
    {text}
  </a>
);

export function Credits() {
  return (
    <p class="muted">
      Icons by {link("https://lucide.dev", "Lucide")} (ISC), and by Lorc, Delapouite and the other artists of{" "}
      {link("https://game-icons.net", "game-icons.net")} (
      {link("https://creativecommons.org/licenses/by/3.0/", "CC BY 3.0")}).
    </p>
  );
}
