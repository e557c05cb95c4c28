// The extension's plugins.

import corrections from "./corrections/plugin.js";
import { isSite } from "./host.js";

export default [corrections, ...(isSite ? (await import("./site/plugins.js")).default : [])];
