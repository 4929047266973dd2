/** The API reference: Swagger UI, served from the package. */

import { csrfToken } from "./http.js";

const reference = document.getElementById("reference");

Reflect.get(
  globalThis,
  "SwaggerUIBundle",
)({
  domNode: reference,
  url: reference?.dataset.schema,
  // Its links sit inside buttons, which screen readers cannot make sense of.
  plugins: [
    (/** @type {any} */ { React }) => ({
      components: {
        DeepLink: (/** @type {{text: unknown}} */ { text }) =>
          React.createElement("span", null, text),
      },
    }),
  ],
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
  // The highlighter needs inline styles, and the validator is another site.
  syntaxHighlight: false,
  validatorUrl: null,
  requestInterceptor: (/** @type {{headers: Record<string, string>}} */ request) => {
    request.headers["X-CSRFToken"] = csrfToken();
    return request;
  },
});
