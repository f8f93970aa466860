export const QUEUE = "jobs";
export const TEAM = "data";
