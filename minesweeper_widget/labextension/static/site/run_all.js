// Lets Run All go on past an error in a cell that is tagged `raises-exception`, as a server does.

import { forEachKernel } from "./kernels.js";

export default forEachKernel("run-all", () => {
  let goesOn = false;
  return {
    before({ header, content }) {
      if (header.msg_type === "execute_request") goesOn = content.stop_on_error === false;
    },
    sending(message) {
      // JupyterLite drops the waiting cells after any error, unless the reply gives this cause.
      const isError = message.header.msg_type === "execute_reply" && message.content.status === "error";
      if (isError && goesOn) message.metadata.cause = "interrupt";
    },
  };
});
