/** Puts each picture into the link that stands for it. Where one fails to load, the link's words stay. */
export function loadImages(root: Element): void {
  for (const link of root.querySelectorAll<HTMLAnchorElement>('a.image[href]:not(:has(img))')) {
    const image = new Image();
    image.alt = '';
    image.addEventListener('load', () => image.classList.add('loaded'));
    image.src = link.href;
    link.append(image);
  }
}
