import { execFileSync } from 'node:child_process';
import { defineConfig } from '@playwright/test';

// The machine's own Chromium, so that nothing has to be downloaded.
const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();

export default defineConfig({
  testMatch: '**/*.spec.{ts,js}',
  outputDir: '../bin/playwright',
  reporter: 'list',
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1360, height: 800 },
    locale: 'en-US',
    launchOptions: { executablePath, args: ['--disable-background-networking', '--disable-component-update'] },
  },
});
