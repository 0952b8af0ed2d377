import { useEffect, useState } from 'react';

async function search(query: string, signal?: AbortSignal): Promise<string[]> {
  const response = await fetch(`/api/fruit?q=${encodeURIComponent(query)}`, { signal });
  return response.json();
}

/** The bug: whichever response comes last is shown, even if its query is an old one. */
export function useRacyResults(query: string): string[] {
  const [results, setResults] = useState<string[]>([]);
  useEffect(() => {
    if (query) search(query).then(setResults);
  }, [query]);
  return query ? results : [];
}

/** The fix: a new query aborts the request of the one before. */
export function useResults(query: string): string[] {
  const [results, setResults] = useState<string[]>([]);
  useEffect(() => {
    if (!query) return;
    const request = new AbortController();
    search(query, request.signal).then(setResults, (error) => {
      if (!request.signal.aborted) throw error;
    });
    return () => request.abort();
  }, [query]);
  return query ? results : [];
}
