// What the server and the command take from this folder.
export { senderLine } from './assumption';
export { isDirect, SENDER_IDS, senderName, type SenderId } from './names';
export type { Rendered, Written } from './post';
export { routeOf } from './routes';
