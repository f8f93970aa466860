export const QUEUE = "work";
export const TEAM = "data";
