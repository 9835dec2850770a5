export { Landing as default, landingMetadata as generateMetadata } from "../../landing/landing.tsx";
