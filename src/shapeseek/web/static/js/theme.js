// Light or dark: as the system has it, unless the user chose the other.

const THEME_KEY = "shapeseek.theme";

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(THEME_KEY) ?? "";
}

export function switchTheme() {
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (localStorage.getItem(THEME_KEY) ?? systemTheme) === "dark" ? "light" : "dark";
  if (next === systemTheme) localStorage.removeItem(THEME_KEY);
  else localStorage.setItem(THEME_KEY, next);
  applyTheme();
}
