#!/usr/bin/env node
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { binaryPath } from './binary.js';

function giveUp(error: unknown): void {
  console.error(`frameloop: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}

try {
  const child = spawn(binaryPath(), process.argv.slice(2), { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  child.on('error', giveUp);
  child.on('exit', (status, signal) => {
    process.exitCode = signal ? 128 + constants.signals[signal] : (status ?? 2);
  });
} catch (error) {
  giveUp(error);
}
