import { serverTime } from "../../core/api.js";

/** @param {import("../../core/types.js").Timer} timer */
export const secondsLeft = ({ left, since }) => (since === null ? left : left - Math.max(0, serverTime() - since));
