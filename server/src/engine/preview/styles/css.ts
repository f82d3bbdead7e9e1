/** Tags a template as CSS, which Prettier then formats. */
export const css = String.raw;
