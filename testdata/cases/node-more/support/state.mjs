console.log('state evaluated');
export let count = 0;
export const bump = () => ++count;
