import js from "@eslint/js";

// TypeScript knows the browser's names, and checks them.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
