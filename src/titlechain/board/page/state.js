// What is being shown. The address holds it, so that Back and reloading work.

export const state = { board: null, overview: null, refresh: async () => {} };

export const route = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function address(place) {
  const given = Object.entries(place).filter(([, value]) => value != null && value !== "");
  return `#${new URLSearchParams(given)}`;
}

export function go(place) {
  location.hash = address(place);
}

export const examiner = () => localStorage.getItem("examiner") ?? state.board.examiner;

export function rememberExaminer(name) {
  if (name !== examiner()) localStorage.setItem("examiner", name);
}
