import { served, startSite } from "./host.js";

startSite(served(location.href.split("#")[0]));
