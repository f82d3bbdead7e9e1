// What the server and the command take from this folder.
export { messageCount, type Copy } from './bubbles';
export { columnChart } from './chart';
export { column } from './columns';
export { heading, inbound, note, question } from './context';
export { markup, type Html } from './html';
export { isProblem, withProblems, type Located } from './problems';
export { Renderer } from './renderer';
export { drawPieces } from './rows';
export { laidOut, placed, section, type Section, type View } from './section';
export { PAGE_END, pageStart } from './standalone';
