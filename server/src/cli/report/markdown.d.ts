// esbuild bundles a page of the manual as its text.
declare module '*.md' {
  const text: string;
  export default text;
}
