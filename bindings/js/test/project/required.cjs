const { count } = require("libnqueens");

require("libnqueens/worker").count(9).then((later) => console.log(`counted ${count(8)} and ${later}`));
