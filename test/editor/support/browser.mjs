import { chromium } from 'playwright-core';
import { findChromium } from './programs.mjs';

const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** A page in a Chromium of its own, which can reach no other machine. */
export async function openBrowser(pageOptions = {}) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: 'en-US', ...pageOptions });
  page.setDefaultTimeout(60_000);
  return { page, close: () => browser.close() };
}
