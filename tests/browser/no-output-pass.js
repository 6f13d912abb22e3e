// Stands for the OutputPass in releases that have none like today's.
export const OutputPass = undefined;
