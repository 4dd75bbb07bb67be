// A published site's page of rules. It can be read and printed without this script too.

import { $, button } from "./dom.js";
import { look } from "./look.js";
import { layOut } from "./paper.js";

Object.assign(look, JSON.parse($("main").dataset.look));
layOut($("main"));
$(".buttons").append(button("Print", () => print()));
