/**
 * ESLint has one job here: to refuse what the oldest browsers served lack, by MDN's data.
 * package.json names those browsers. Biome checks everything else.
 */

import { createRequire } from "node:module";
import css from "@eslint/css";
import html from "@html-eslint/parser";

const require = createRequire(import.meta.url);
const mdn = require("@mdn/browser-compat-data");
const { oldestBrowsers } = require("./package.json");

/** What a page does its job without, with all that lies under it in MDN's data. */
const OPTIONAL = [
  "api.SharedWorker", // live.js asks whether it is there
  "api.Element.contextmenu_event",
  "api.Element.wheel_event",
  "api.CanvasRenderingContext2D.imageSmoothingQuality",
  "css.at-rules.page",
  "css.properties.align-content.safe",
  "css.properties.align-content.start", // lacking in flex boxes alone
  "css.properties.break-after.avoid",
  "css.properties.cursor",
  "css.properties.overscroll-behavior",
  "css.properties.resize",
  "css.properties.scrollbar-gutter",
  "css.properties.scrollbar-width",
  "html.elements.details.name",
  "html.elements.link.rel.icon",
  "html.elements.meta.name",
  "html.elements.script.blocking",
  "html.elements.video.playsinline",
  "html.global_attributes.autocapitalize",
  "html.global_attributes.autofocus",
];

/** Names of our own objects' properties, which some newer feature happens to share. */
const OUR_OWN = ["command", "grow", "handle", "isError", "region", "share", "take", "touched"];

const numeric = new Intl.Collator("en", { numeric: true });
const at = (path) => path.split(".").reduce((feature, name) => feature[name], mdn);

/** The oldest browsers that lack a feature. One behind a flag or a prefix is lacking. */
function lacking(path) {
  const support = at(path).__compat?.support;
  const lacks = ([browser, oldest]) => {
    const reached = (version) =>
      typeof version === "string" && numeric.compare(version.replace("≤", ""), oldest) <= 0;
    const plain = [support[browser]].flat().filter((it) => !(it.flags || it.prefix));
    return !plain.some(
      (it) => reached(it.version_added) && !reached(it.version_removed) && !it.alternative_name,
    );
  };
  return support ? Object.entries(oldestBrowsers).filter(lacks) : [];
}

/** If the feature is lacking, a ban on what `selector` finds. That syntax always holds `word`. */
function ban(path, selector, word = "") {
  const browsers = lacking(path).map((browser) => browser.join(" "));
  if (!browsers.length || OPTIONAL.some((each) => `${path}.`.startsWith(`${each}.`))) return [];
  return [{ selector, word, message: `${path} is not in ${browsers.join(", ")}.` }];
}

/** All that `find(path, name)` gives for the features under `path`. */
const under = (path, find) =>
  Object.keys(at(path))
    .filter((name) => /^[a-z]/i.test(name))
    .flatMap((name) => find(`${path}.${name}`, name));
const banEach = (path, selector) => under(path, (each, name) => ban(each, selector(name), name));

/**
 * ESLint does not know what `x` is in `x.name`, so a name is banned when no interface has it in
 * every browser. Methods such as an iterator's `map` get past this, and `tsc` refuses those.
 */
function bannedMembers() {
  const members = ["api", "javascript.builtins"]
    .flatMap((path) => under(path, (owner) => (lacking(owner).length ? [] : owner)))
    .flatMap((owner) => under(owner, (path, key) => ({ path, key })));
  const everywhere = members.filter(({ path }) => !lacking(path).length);
  const known = new Set(everywhere.map(({ key }) => key.replace(/_static$/, "")));
  return members.flatMap(({ path, key }) => {
    const name = key.replace(/_(static|event)$/, "");
    if (key.endsWith("_event")) {
      const listening = `[callee.property.name="addEventListener"][arguments.0.value="${name}"]`;
      return known.has(key) ? [] : ban(path, `CallExpression${listening}`, name);
    }
    const { standard_track, experimental } = at(path).__compat?.status ?? {};
    const free = known.has(name) || OUR_OWN.includes(name) || experimental || !standard_track;
    const owner = path.split(".").at(-2);
    const instance = /^(Navigator|Document)$/.test(owner) && key === name;
    const global = instance ? owner.toLowerCase() : owner;
    const object = free || key !== name ? `[object.name="${global}"]` : "";
    return ban(path, `MemberExpression${object} > Identifier.property[name="${name}"]`, name);
  });
}

/** `h("div", { popover })` builds HTML, as a template does. */
const BUILDER = `CallExpression[callee.name="h"]`;
const SCRIPT = [
  ...bannedMembers(),
  ...ban("javascript.classes.static.initialization_blocks", "StaticBlock"),
  ...ban("javascript.regular_expressions.lookbehind_assertion", "[regex.pattern=/\\(\\?<[=!]/]"),
  ...banEach("html.elements", (tag) => `${BUILDER}[arguments.0.value=/^${tag}($|\\.)/]`),
  ...banEach("html.global_attributes", (name) => `${BUILDER} > * > [key.name="${name}"]`),
];
const GLOBALS = ["api", "api.Window", "javascript.builtins"]
  .flatMap((path) => banEach(path, (name) => name))
  .map(({ word, message }) => ({ name: word, message }));

const unit = (pattern) => `Dimension[unit=/^${pattern}$/]`;
const STYLE = [
  ...under("css.properties", (path, name) => {
    const unprefixed = `Block:not(:has(> [property="-webkit-${name}"])) > [property="${name}"]`;
    const value = (keyword) => `${unprefixed} Identifier[name="${keyword}"]`;
    return lacking(path).length ? ban(path, unprefixed, name) : banEach(path, value);
  }),
  ...["css.types", "css.types.color", "css.types.image", "css.types.gradient"].flatMap((path) =>
    banEach(path, (name) => `Function[name="${name}"]`),
  ),
  ...banEach("css.types.length", unit),
  ...ban("css.types.length.container_query_length_units", unit("cq.+")),
  ...banEach("css.selectors", (name) => `[type=/^Pseudo/][name="${name}"]`),
  ...ban("css.selectors.nesting", "Rule :matches(Rule, Atrule)"),
  ...banEach("css.at-rules", (name) => `Atrule[name="${name}"]`),
  ...banEach("css.at-rules.media", (name) => `Feature[name="${name}"]`),
  ...ban("css.at-rules.media.range_syntax", "FeatureRange"),
];

/** The parser takes a template's `{% if %}` for a part of the name beside it. */
const attribute = (name) => `Attribute[key.value=/(^|%})${name}($|{%)/]`;
const MARKUP = [
  ...under("html.elements", (path, tag) => {
    const element = tag === "script" ? "ScriptTag" : `Tag[name="${tag}"]`;
    const valued = (name, value) => `${element} > ${attribute(name)}[value.value="${value}"]`;
    return [
      ...ban(path, element, tag),
      ...under(path, (each, name) =>
        name.startsWith("type_")
          ? ban(each, valued("type", name.replace("type_", "")))
          : [
              ...ban(each, `${element} > ${attribute(name)}`, name),
              ...banEach(each, (value) => valued(name, value)),
            ],
      ),
    ];
  }),
  ...banEach("html.global_attributes", attribute),
];

/** As `no-restricted-syntax`, but it tries only the few of the thousands of bans that may apply. */
const ruleOf = (bans) => ({
  create(context) {
    const possible = bans.filter(({ word }) => context.sourceCode.text.includes(word));
    const report = (message) => (node) => context.report({ loc: node.loc, message });
    return Object.fromEntries(possible.map(({ selector, message }) => [selector, report(message)]));
  },
});
const rules = { script: ruleOf(SCRIPT), style: ruleOf(STYLE), markup: ruleOf(MARKUP) };

export default [
  { ignores: ["*", "!frontend/"] },
  { plugins: { css, browsers: { rules } } },
  {
    files: ["frontend/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: { globalThis: false, window: false } },
    rules: {
      "browsers/script": "error",
      "no-restricted-globals": ["error", { globals: GLOBALS, checkGlobalObject: true }],
    },
  },
  // It has to run in the browsers that are too old.
  { files: ["frontend/static/site/old-browser.js"], languageOptions: { ecmaVersion: 2015 } },
  { files: ["frontend/**/*.css"], language: "css/css", rules: { "browsers/style": "error" } },
  {
    files: ["frontend/**/*.html"],
    languageOptions: {
      parser: html,
      parserOptions: { templateEngineSyntax: { "{{": "}}", "{%": "%}", "{#": "#}" } },
    },
    rules: { "browsers/markup": "error" },
  },
];
