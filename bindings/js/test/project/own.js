import { count } from "libnqueens";

onmessage = ({ data }) => postMessage(count(data));
