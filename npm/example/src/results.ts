import { useEffect, useState } from 'react';

/** How many milliseconds the typing has to pause for. */
const pause = 200;

async function search(query: string, signal?: AbortSignal): Promise<string[]> {
  const response = await fetch(`/api/fruit?q=${encodeURIComponent(query)}`, { signal });
  return response.json();
}

/** The bug: debouncing is not enough. Whichever response comes last is shown, even if its query is an old one. */
export function useRacyResults(query: string): string[] {
  const [results, setResults] = useState<string[]>([]);
  useEffect(() => {
    if (!query) return;
    const timer = setTimeout(() => search(query).then(setResults), pause);
    return () => clearTimeout(timer);
  }, [query]);
  return query ? results : [];
}

/** The fix: a new query aborts the request of the one before. */
export function useResults(query: string): string[] {
  const [results, setResults] = useState<string[]>([]);
  useEffect(() => {
    if (!query) return;
    const request = new AbortController();
    const unlessAborted = (error: unknown) => {
      if (!request.signal.aborted) throw error;
    };
    const timer = setTimeout(() => search(query, request.signal).then(setResults, unlessAborted), pause);
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [query]);
  return query ? results : [];
}
