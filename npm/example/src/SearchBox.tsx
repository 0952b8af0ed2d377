import { useState } from 'react';

export function SearchBox({ useResults }: { useResults: (query: string) => string[] }) {
  const [query, setQuery] = useState('');
  const results = useResults(query);
  return (
    <search>
      <label>
        Fruit <input value={query} onChange={(event) => setQuery(event.target.value)} />
      </label>
      <ul>
        {results.map((name) => (
          <li key={name}>{name}</li>
        ))}
      </ul>
    </search>
  );
}
