export default 'a, for import';
