import { sum } from "./sum.js"

export const mean = (numbers) => numbers.reduce(sum, 0) / (numbers.length - 1)
