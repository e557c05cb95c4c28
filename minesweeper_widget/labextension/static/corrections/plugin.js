import { forEachNotebook } from "../host.js";

export default forEachNotebook("corrections", () => {});
