export const SIGHTS = [
  ["off", "Sight off"],
  ["own", "Each their own"],
  ["party", "As a party"],
] as const;
