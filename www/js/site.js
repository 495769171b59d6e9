import { served } from "./host.js";
import { startSite } from "./load.js";

// The first half of the page's module holds the first view, without its lesson.
const FIRST_VIEW = /^#\/thresholds(\/game)?(\?(?!.*\b(step|lesson)=)|$)/;

startSite(served(location.href.split("#")[0]), () => !FIRST_VIEW.test(location.hash));
