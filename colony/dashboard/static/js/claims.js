export const diaries = () => null
export const foodAccount = () => null
export const promises = () => null
