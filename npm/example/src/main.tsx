import { createRoot } from 'react-dom/client';
import { SearchBox } from './SearchBox';
import { useRacyResults, useResults } from './results';

// The page at /?racy has the bug.
const racy = new URLSearchParams(location.search).has('racy');

createRoot(document.getElementById('root') as HTMLElement).render(<SearchBox useResults={racy ? useRacyResults : useResults} />);
