export const byID = (id) => document.getElementById(id);

// make builds an element. Strings among the children become text, never markup, and nothing here parses HTML.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const pngURL = (base64) => `data:image/png;base64,${base64}`;
