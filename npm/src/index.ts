import { joinJest, joinNodeTest, joinProcess } from './runner.js';

export type { Choice, ClickOptions, PointOptions, TypeOptions } from './actions.js';
export type { FilterOptions, RoleOptions, TextOptions } from './finder.js';
export type { Locator, StateOptions } from './locator.js';
export { expect, type LocatorMatchers, type Matchers, matchers, type PageMatchers } from './matchers.js';
export type { Limits, OpenOptions, Source } from './options.js';
export { allOrders, type OrderOptions, type Orders, type OrderTest } from './orders.js';
export { open, type Page } from './page.js';
export { FrameloopError } from './program.js';
export type { Answerer, Chunk, Route, RouteHandler, RouteOptions, RouteResponse, RouteSpec } from './routes.js';
export type * from './types.js';

if (!joinJest() && !joinNodeTest()) joinProcess();
