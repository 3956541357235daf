/* Built by npm run build from gatviz/draw/web. Includes Preact (MIT) and htm (Apache-2.0); see LICENSES.txt beside it. */
"use strict";var page=(()=>{var fn=Object.defineProperty;var Sa=Object.getOwnPropertyDescriptor;var Oa=Object.getOwnPropertyNames;var Ma=Object.prototype.hasOwnProperty;var Aa=(n,t)=>{for(var e in t)fn(n,e,{get:t[e],enumerable:!0})},Ta=(n,t,e,s)=>{if(t&&typeof t=="object"||typeof t=="function")for(let o of Oa(t))!Ma.call(n,o)&&o!==e&&fn(n,o,{get:()=>t[o],enumerable:!(s=Sa(t,o))||s.enumerable});return n};var Ea=n=>Ta(fn({},"__esModule",{value:!0}),n);var sd={};Aa(sd,{Stage:()=>jt,Subject:()=>me,VIEWS:()=>Me,Vocabulary:()=>_e,startApp:()=>_a,startStatic:()=>xa});function S(n,t,e={}){return t.appendChild(Object.assign(document.createElement(n),e))}function at(n,t,e){let s=new ResizeObserver(e);s.observe(n),t.addEventListener("abort",()=>s.disconnect())}function xt(){return matchMedia("(prefers-reduced-motion: reduce)").matches}var j,ko,La,Vt,un,ts,So,Je,Oo,$n,mn,Mo,Le=Symbol.for("pv"),es={},ss=[],Na=/^m(i|n|o|s|text|space)$/,Ao=Array.isArray,wn=ss.slice,te=Object.assign;function Zt(n){n&&n.parentNode&&n.remove()}function To(n,t,e){var s,o,i,r={},a=arguments.length;for(i in t)i=="key"?s=t[i]:i=="ref"&&typeof n!="function"?o=t[i]:r[i]=t[i];return a>2&&(r.children=a>3?wn.call(arguments,2):e),Ee(n,r,s,o,null)}function Ee(n,t,e,s,o){var i={type:n,props:t,key:e,ref:s,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Le,__v:o||++ko,__i:-1,__u:0};return!o&&j.vnode&&j.vnode(i),i}function Eo(){return{current:null}}function ns(n){return n.children}function Qe(n,t){this.props=n,this.context=t,this.__g=0}function ee(n,t){if(t!=null){for(var e;t<n.__k.length;t++)if((e=n.__k[t])&&e.__e)return e.__e;if(typeof n.type!="function"||n.props.__P)return null}return n.__&&ee(n.__,n.__i+1)}function gn(n){(8&n.__g||(n.
__g|=8,Vt.push(n),ts++))&&un==j.debounceRendering||((un=j.debounceRendering)||queueMicrotask)(Lo)}function Lo(){try{for(var n,t,e,s,o,i,r,a=1;Vt.length;)if(j.__k&&j.__k(),Vt.length>a&&Vt.sort(So),n=Vt.shift(),a=Vt.length,n&&8&n.__g&&(o=n.__P)&&(s=(t=n.__v).__e,i=[],r=[],(e=te({constructor:Le},t)).__v=t.__v+1,j.vnode&&j.vnode(e),yn(o,e,t,n.__n,o.namespaceURI,32&t.__u?[s]:null,i,s||ee(t),32&t.__u,r),e.__v=t.__v,e.__.__k[e.__i]=e,Po(i,e,r),t.__=t.__e=null,e.__e!=s))for(;(e=e.__)&&e.__c&&!e.props.__P;)
e.__e=null,e.__k.some(function(c){return c&&(e.__e=c.__e)})}finally{(ts=Vt.length)&&(un||queueMicrotask)(Lo)}}function No(n,t,e,s,o,i,r,a,c,l,h){var d,f,p,m,g,$,w,y=s.__k||ss;for(Ao(t)||(t=[t]),c=Ca(e,t,y,c,$=t.length),d=0;d<$;d++)(p=e.__k[d])!=null&&(f=~p.__i&&y[p.__i]||es,p.__i=d,w=yn(n,p,f,o,i,r,a,c,l,h),m=p.__e,(f.ref!=p.ref||8&f.__u)&&(f.ref&&_n(f.ref,null,p,f),p.ref&&h.push(p.ref,p.__c||m,p)),g=g||m,!(4&p.__u)||p.__v&&c&&c==f.__e&&typeof p.type=="function"?typeof p.type=="function"&&w!==void 0?
c=w:m&&(c=m.nextSibling):c=Co(p,c,n,!f.__v),f.__&&(f.__=f.__e=null),p.__u&=-21);return e.__e=g,c}function Ca(n,t,e,s,o){var i,r,a,c,l,h,d,f,p,m=e.length,g=m,$=0,w=0,y=n.__k=Array(o);for(i=0;i<o;i++)(r=t[i])!=null&&typeof r!="boolean"&&typeof r!="function"?(typeof r!="object"||r.constructor===String?r=y[i]=Ee(null,r):Ao(r)?r=y[i]=Ee(ns,{children:r}):r.constructor===Le&&r.__b?r=y[i]=Ee(r.type,r.props,r.key,r.ref,r.__v):y[i]=r,c=i+$,r.__=n,r.__b=n.__b+1,a=null,~(l=r.__i=Ia(r,e,c,g))&&(g--,(a=e[l])&&
(a.__u|=2)),a&&a.__v?(r.__u|=16,l==c-1?$--:l==c+1?$++:l!=c&&(l>c?$--:$++,w=1)):(~l||(o>m?$--:o<m&&$++),typeof r.type!="function"&&(r.__u|=4))):y[i]=null;if(w){for(h=[],d=[],i=0;i<o;i++)if((r=y[i])&&16&r.__u){for($=0,f=h.length;$<f;)h[p=$+f>>1]<r.__i?$=p+1:f=p;h[$]=r.__i,d[i]=$+1}for($=h.length;i--;)d[i]&&(d[i]==$?$--:y[i].__u|=4)}if(g)for(i=0;i<m;i++)!(a=e[i])||2&a.__u||(a.__e==s&&(s=ee(a)),vn(a,a));return s}function Co(n,t,e,s){var o,i,r,a,c;if(typeof n.type=="function"){if(n.props.__P)return t;
if(o=n.__k)for(i=0;i<o.length;i++)(r=o[i])&&(r.__=n,t=Co(r,t,e,!1));return t}for(t&&!t.parentNode&&(t=ee(n))&&!t.parentNode&&(t=null),a=n.__e,c=t;c&&c.nodeType==8;)c=c.nextSibling;for(a!=c&&(!s&&e.moveBefore&&a.parentNode?e.moveBefore(a,t):e.insertBefore(a,t||null)),t=a;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function Ia(n,t,e,s){var o,i=n.key,r=n.type,a=t[e],c=a&&!(2&a.__u);if(a===null&&i==null||c&&i==a.key&&r==a.type)return e;if(s>(c?1:0)){for(o=e-1;o>=0;o--)if((a=t[o])&&!(2&a.__u)&&i==a.key&&r==a.type)return o;for(o=e+1;o<t.length;o++)if((a=t[o])&&!(2&a.__u)&&i==a.key&&r==a.type)return o}return-1}function xo(n,t,e){e==null&&(e=""),t[0]=="-"?n.setProperty(t,e):n[t]=e}function Ye(n,t,e,s,o){var i,r;if(t=="style")if(typeof e=="string")n.style.cssText=e;else{if(typeof s=="string"&&(n.style.cssText=s=""),
s)for(t in s)e&&t in e||xo(n.style,t);if(e)for(t in e)s&&e[t]===s[t]||xo(n.style,t,e[t])}else if(t[0]=="o"&&t[1]=="n")typeof e!="function"&&(e=null),(n.__e||(n.__e={}))[t]=e,e&&typeof s=="function"||(r=mn[t]||(mn[t]=Pa(t)),(n.__a||(n.__a={}))[t]=$n,i=t!=(t=t.replace(Oo,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),e?n.addEventListener(t,r,i):n.removeEventListener(t,r,i));else{if(o=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="heigh\
t"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in n)try{return void(n[t]=e??"")}catch{}if(typeof e=="function")return;e==null||e===!1&&t[4]!="-"?n.removeAttribute(t):n.setAttribute(t,t=="popover"&&e==1?"":e)}}function Pa(n){return function(t){var e=this.__e;if(e){if(e=e[n],t[Je]==null)t[Je]=$n++;else if(t[Je]<this.__a[n])return;return e(j.event?j.event(t):t)}}}function yn(n,t,e,s,o,i,r,a,c,l){var h,d,f,p,m,g,$,w,y,_,b,k,N,
T,L,F,v,O,x=t.type;if(t.constructor!==Le)return null;128&e.__u&&(c=32&e.__u,h=e.__c.__z)&&(t.__u|=c,d=i=[],h.nodeType==8?a=Ze(h,i):i.push(h),a=i[0]||a),(h=j.__b)&&h(t);t:if(typeof x=="function"){f=r.length;try{if(w=t.props,y=(h=x.prototype)&&h.render,_=(h=x.contextType)&&s[h.__c],b=h?_?_.props.value:h.__:s,(p=e.__c)?(t.__c=p,2&p.__g&&(p.__g|=1)):(y?t.__c=p=new x(w,b):(t.__c=p=new Qe(w,b),p.constructor=x,p.render=Da),_&&_.sub(p),p.state||(p.state={}),p.__n=s,p.__g|=8,p.__h=[],p.__k=[]),y&&(p.__s||
(p.__s=p.state),x.getDerivedStateFromProps&&(p.__s==p.state&&(p.__s=te({},p.__s)),te(p.__s,x.getDerivedStateFromProps(w,p.__s)))),m=p.props,g=p.state,p.__v=t,e.__c){if(w!==m&&y&&!x.getDerivedStateFromProps&&p.componentWillReceiveProps&&p.componentWillReceiveProps(w,b),t.__v==e.__v&&!(8&p.__g)||!(4&p.__g)&&p.shouldComponentUpdate&&p.shouldComponentUpdate(w,p.__s,b)===!1){t.__v!=e.__v&&(p.props=w,p.state=p.__s,p.__g&=-9),t.__e=e.__e,t.__k=e.__k,t.__k.some(function(M){M&&(M.__=t)}),ss.push.apply(p.
__h,p.__k),p.__k=[],p.__h.length&&r.push(p),a=ee(e);break t}p.componentWillUpdate&&p.componentWillUpdate(w,p.__s,b),y&&p.componentDidUpdate&&p.__h.push(function(){p.componentDidUpdate(m,g,$)})}else y&&!x.getDerivedStateFromProps&&p.componentWillMount&&p.componentWillMount(),y&&p.componentDidMount&&p.__h.push(p.componentDidMount);p.context=b,p.props=w,p.__P=n,p.__g&=-5,k=j.__r,N=y?1:25;do p.__g&=-9,k&&k(t),h=p.render(p.props,p.state=p.__s,p.context);while(8&p.__g&&--N);y&&(ss.push.apply(p.__h,p.__k),
p.__k=[]),p.state=p.__s,p.getChildContext&&(s=te({},s,p.getChildContext())),y&&e.__c&&p.getSnapshotBeforeUpdate&&($=p.getSnapshotBeforeUpdate(m,g)),T=h&&h.type===ns&&h.key==null?h.props.children:h,w.__P&&(h=a,o=(n=w.__P).namespaceURI,c=i=null,e.props&&e.props.__P!=n&&(e.__k.some(function(M){M&&vn(M,M)}),e.__k=null),a=e.__k&&ee(e,0)),a=No(n,T,t,e,s,o,i,r,a,c,l),w.__P&&(t.__e=null,a=h),t.__u&=-161,d&&d.some(Zt),p.__h.length&&r.push(p),1&p.__g&&(p.__g&=-4)}catch(M){if(r.length=f,t.__v=null,c||i)if(M&&
M.then){if(t.__u|=128|c,i){for(~(v=i.indexOf(a||void 0))||(v=i.length);(O=i[v-1])&&O.nodeType==8;)v--;for(;v<i.length;v++)if(O=i[v])if(i[v]=null,L){if(O==F)break}else{if(O.nodeType!=8)break;O.data.startsWith("$s")&&(F=Ze(L=O))}}if(!L){for(;a&&a.nodeType==8&&a.nextSibling;)a=a.nextSibling;L=a}(h=Ze(L=t.__c.__z||(t.__c.__z=L)))?(t.__e=L,a=h):t.__e=a,a=a&&a.nextSibling}else i&&i.some(Zt);else t.__e=e.__e;t.__k||(t.__k=e.__k||[]),t.__k.some(function(C){C&&(C.__=t)}),M&&M.then||Io(t),(h=e.__c)&&h.__v!=
t&&((t.__c=h).__v=t),j.__e(M,t,e)}}else a=t.__e=Ra(e.__e,t,e,s,o,i,r,c,l,n);return(h=j.diffed)&&h(t),a}function Ze(n,t){if(n&&n.nodeType==8&&n.data.startsWith("$s"))for(var e=1;n=n.nextSibling;){if(n.nodeType==8){if(n.data.startsWith("$s"))e++;else if(n.data.startsWith("/$s")&&!--e)return n}t&&t.push(n)}}function Io(n){n&&(n.__c&&(n.__c.__g|=4),n.__k&&n.__k.some(Io))}function Po(n,t,e){for(var s=0;s<e.length;)_n(e[s++],e[s++],e[s++]);j.__c&&j.__c(t,n),n.some(function(o){try{n=o.__h,o.__h=[],n.some(
function(i){i.call(o)})}catch(i){j.__e(i,o.__v)}})}function Ra(n,t,e,s,o,i,r,a,c,l){var h,d,f,p,m,g,$,w,y=e.props||es,_=t.props,b=t.type;if(b=="svg"?o="http://www.w3.org/2000/svg":b=="math"?o="http://www.w3.org/1998/Math/MathML":o||(o="http://www.w3.org/1999/xhtml"),i){for(h=0;h<i.length;h++)if((m=i[h])&&(b?m.localName==b:m.nodeType==3)){n=m,i[h]=null;break}}if(!n){if(w=l.ownerDocument||document,!b)return w.createTextNode(_);n=w.createElementNS(o,b,_.is?_:l),a&&(j.__m&&j.__m(t,i),a=!1),i=null}if(b){
if(l=b=="template"&&n.content||n,i=b=="textarea"&&_.defaultValue!=null?null:i&&wn.call(l.childNodes),!a&&i)for(y={},h=0;h<n.attributes.length;h++)y[(m=n.attributes[h]).name]=m.value;for(h in y)m=y[h],h=="dangerouslySetInnerHTML"?f=m:h=="children"||h in _||h=="value"&&"defaultValue"in _||h=="checked"&&"defaultChecked"in _||Ye(n,h,null,m,o);for(h in _)m=_[h],h=="children"?p=m:h=="dangerouslySetInnerHTML"?d=m:h=="value"?g=m:h=="checked"?$=m:a&&typeof m!="function"||y[h]===m||Ye(n,h,m,y[h],o);d?(a||
f&&(d.__html==f.__html||d.__html==n.innerHTML)||(n.innerHTML=d.__html),t.__k=[]):(f&&(n.textContent=""),(b=="foreignObject"||o=="http://www.w3.org/1998/Math/MathML"&&Na.test(b))&&(o="http://www.w3.org/1999/xhtml"),No(l,p,t,e,s,o,i,r,i?i[0]:e.__k&&ee(e,0),a,c),i&&i.some(Zt)),a&&b!="textarea"||(h="value",b=="progress"&&g==null?n.removeAttribute(h):g==null||g===n[h]&&(b!="progress"||g)||Ye(n,h,g,y[h],o),h="checked",$!=null&&$!=n[h]&&Ye(n,h,$,y[h],o))}else y===_||a&&n.data==_||(n.data=_);return n}function _n(n,t,e,s){
try{typeof n=="function"?t?t.__x=n(t)||1:s&&(s=s.__c||s.__e)&&(t=s.__x)&&(s.__x=null,typeof t=="function"?t():n(null)):n.current=t}catch(o){j.__e(o,e)}}function vn(n,t,e){var s,o,i,r;if(j.unmount&&j.unmount(n),!(s=n.ref)||s.current&&s.current!=n.__e||_n(s,null,t,n),s=n.__c){if(s.componentWillUnmount)try{s.componentWillUnmount()}catch(a){j.__e(a,t)}s.__P=s.__n=null}if(s=n.__k)for(r=0;r<s.length;r++)s[r]&&vn(s[r],t,typeof n.type!="function"||e&&!n.props.__P);e||((s=n.__c)&&(s=s.__z)&&(o=Ze(s,i=[]))&&
(s==n.__e&&i.some(Zt),Zt(o),Zt(s)),Zt(n.__e)),n.__e=n.__c=n.__=null}function Da(n,t,e){return this.constructor(n,e)}function Ro(n,t){var e,s,o,i;j.__&&j.__(n,t),t.nodeType==9&&(t=t.documentElement),s=(e=n&&32&n.__u)?null:t.__k,t.__k=Ee(ns,{children:[n]}),o=[],i=[],yn(t,t.__k,s||es,es,t.namespaceURI,s?null:t.firstChild?wn.call(t.childNodes):null,o,s?s.__e:t.firstChild,e,i),Po(o,t.__k,i),t.__k.props.children=null}function os(n){function t(e){var s,o;return this.getChildContext||(s=new Set,(o={})[t.__c]=this,this.getChildContext=function(){return o},this.shouldComponentUpdate=function(i){this.props.value!=i.value&&s.forEach(function(r){r.__g|=4,gn(r)})},this.sub=function(i){s.add(i);var r=i.componentWillUnmount;i.componentWillUnmount=function(){s.delete(i),r&&r.call(i)}}),e.children}return t.__c="__cC"+Mo++,t.__=n,t.Provider=(t.Consumer=function(e,s){return e.children(s)}).contextType=t,t}j={__e:function(n,t,e,s){for(var o,i,r;t=t.__;)if((o=t.__c)&&(t=o.__v)&&!(1&o.__g)){o.__g|=4;try{if((r=(i=o.constructor)&&i.getDerivedStateFromError)&&o.setState(i.getDerivedStateFromError(n)),o.componentDidCatch&&(o.componentDidCatch(n,s||{}),r=1),r&&8&o.__g)return void(o.__g|=2)}catch(a){n=a}}throw ts=0,n}},ko=0,La=function(n){return n!=null&&n.constructor===Le},Qe.prototype.setState=function(n,t){var e=this.__s;e&&e!=this.state||(e=this.__s=te({},this.state)),typeof n=="function"&&(n=n(te({},
e),this.props)),n&&(te(e,n),this.__v&&(t&&this.__k.push(t),gn(this)))},Qe.prototype.forceUpdate=function(n){this.__v&&(this.__g|=4,n&&this.__h.push(n),gn(this))},Qe.prototype.render=ns,Vt=[],ts=0,So=function(n,t){return n.__v.__b-t.__v.__b},Je=Symbol(),Oo=/(PointerCapture)$|Capture$/i,$n=0,mn={},Mo=0;var is=class{constructor(t,e){this.svg=document.createElementNS("http://www.w3.org/2000/svg","svg"),this.set(this.svg,{width:t,height:e,viewBox:`0 0 ${t} ${e}`}),this.ruler=document.createElement("canvas").getContext("2d"),Object.assign(this,{globalAlpha:1,lineWidth:1,dash:[],path:""})}set(t,e){for(let[s,o]of Object.entries(e))t.setAttribute(s,o);return t}add(t,e){let s=this.svg.appendChild(document.createElementNS(this.svg.namespaceURI,t));return this.set(s,this.globalAlpha<1?{...e,opacity:this.
globalAlpha.toFixed(2)}:e)}beginPath(){this.path=""}moveTo(t,e){this.path+=`M${t.toFixed(1)} ${e.toFixed(1)}`}lineTo(t,e){this.path+=`${this.path?"L":"M"}${t.toFixed(1)} ${e.toFixed(1)}`}setLineDash(t){this.dash=t}fill(){this.add("path",{d:this.path,fill:this.fillStyle})}fillRect(t,e,s,o){this.add("rect",{x:t,y:e,width:s,height:o,fill:this.fillStyle})}measureText(t){return Object.assign(this.ruler,{font:this.font}).measureText(t)}fillText(t,e,s){this.text(t,{x:e,y:s,fill:this.fillStyle})}strokeText(t,e,s){
this.text(t,{x:e,y:s,...this.pen(),"stroke-linejoin":"round"})}stroke(){this.add("path",{d:this.path,...this.pen(),"stroke-dasharray":this.dash.join(" ")||"none"})}pen(){return{fill:"none",stroke:this.strokeStyle,"stroke-width":this.lineWidth.toFixed(2)}}arc(t,e,s){let o=s.toFixed(1);this.moveTo(t-s,e),this.path+=`a${o} ${o} 0 1 0 ${2*o} 0a${o} ${o} 0 1 0 ${-2*o} 0`}text(t,e){let[,s,o]=this.font.match(/^(\d+) ([\d.]+)px/),i={"font-family":"sans-serif","font-weight":s,"font-size":o},r={"text-anch\
or":this.textAlign==="center"?"middle":"start",dy:"0.35em"};this.add("text",{...e,...i,...r}).textContent=t}};var Fa="http://www.w3.org/2000/svg",Ha=["fill","fill-opacity","stroke","stroke-width","stroke-dasharray","opacity","font-size","font-weight","font-style","paint-order","text-anchor","display","vector-effect"],rs=12,Do=3,Wa=".unsaved, .Button, .Toggle, .Choice, .Slider, .Menu, .Offer, .Search";function as(n,t){let e=Object.assign(document.createElement("a"),{href:URL.createObjectURL(n),download:t});e.click(),setTimeout(()=>URL.revokeObjectURL(e.href),6e4)}function Ne(n){let[,t,e=1]=n.match(/^color\(srgb ([^/)]+)(?:\/ ([^)]+))?\)$/)??
[];return t?`rgba(${t.trim().split(" ").map(s=>Math.round(255*s))},${e})`:n}var bn=class{constructor(t){let{left:e,top:s,width:o,height:i}=t.getBoundingClientRect();Object.assign(this,{width:o+2*rs,height:i+2*rs,clips:0});let r={x:e-rs,y:s-rs,width:this.width,height:this.height},a={width:this.width,height:this.height,viewBox:Object.values(r).join(" ")};this.svg=this.add(null,"svg",{...a,"font-family":"Source Sans, Source Sans Pro, sans-serif"}),this.add(this.svg,"rect",{...r,fill:getComputedStyle(
t).getPropertyValue("--ground")}),this.trace(t,this.svg)}add(t,e,s){let o=document.createElementNS(Fa,e);for(let[i,r]of Object.entries(s))o.setAttribute(i,r);return t?.append(o),o}trace(t,e){if(getComputedStyle(t).display==="none"||getComputedStyle(t).visibility==="hidden"||t.matches(Wa))return;let s=getComputedStyle(t),{x:o,y:i,width:r,height:a}=t.getBoundingClientRect(),c={x:o,y:i,width:r,height:a};if(t.paintOn)return this.traceCanvas(t,e,c);if(s.opacity<1&&(e=this.add(e,"g",{opacity:s.opacity})),
t instanceof SVGElement)return this.traceDrawing(t,e,c);if(t instanceof HTMLCanvasElement)return this.add(e,"image",{...c,href:t.toDataURL()});if(this.traceBox(s,e,c),t.matches("mfrac")&&this.traceRule(e,c,t.firstChild.getBoundingClientRect().bottom,{stroke:Ne(s.color)}),s.borderTopStyle==="dashed"&&this.traceRule(e,c,i,{stroke:s.borderTopColor,"stroke-dasharray":"4 3"}),s.overflow!=="visible"){let l=`clip${this.clips++}`;this.add(this.add(e,"clipPath",{id:l}),"rect",c),e=this.add(e,"g",{"clip-p\
ath":`url(#${l})`})}for(let l of t.childNodes)l instanceof Text?this.traceText(l,s,e):l instanceof Element&&this.trace(l,e)}traceCanvas(t,e,{x:s,y:o,width:i,height:r}){let a=new is(i,r);t.paintOn(a),e.append(a.set(a.svg,{x:s,y:o}))}traceBox(t,e,s){let o=parseFloat(t.borderRightWidth)>0;if(t.backgroundColor==="rgba(0, 0, 0, 0)"&&!o)return;let i=Math.min(parseFloat(t.borderTopLeftRadius),s.width/2,s.height/2),r=o?Ne(t.borderRightColor):"none";this.add(e,"rect",{...s,rx:i,fill:Ne(t.backgroundColor),
stroke:r})}traceRule(t,{x:e,width:s},o,i){this.add(t,"line",{x1:e,x2:e+s,y1:o+1,y2:o+1,...i})}traceDrawing(t,e,s){let o=t.cloneNode(!0),i=o.querySelectorAll("*");t.querySelectorAll("*").forEach((r,a)=>{let c=getComputedStyle(r);for(let l of Ha)i[a].style.setProperty(l,Ne(c.getPropertyValue(l)))});for(let[r,a]of Object.entries(s))o.setAttribute(r,a);e.append(o)}traceText(t,e,s){let o=document.createRange(),i=[];for(let{0:r,index:a}of t.data.matchAll(/[^\s-]*-|[^\s-]+/g)){o.setStart(t,a),o.setEnd(
t,a+r.length);let{left:c,right:l,top:h,bottom:d}=o.getBoundingClientRect(),f=i.at(-1);f&&Math.abs(f.top-h)<2?Object.assign(f,{right:l,end:o.endOffset}):i.push({left:c,right:l,top:h,bottom:d,start:a,end:o.endOffset})}for(let{left:r,right:a,top:c,bottom:l,start:h,end:d}of i){let f={"font-size":e.fontSize,"font-weight":e.fontWeight,"font-style":e.fontStyle,fill:Ne(e.color)},p={x:r,y:(c+l)/2,dy:"0.35em",textLength:a-r,lengthAdjust:"spacingAndGlyphs"};this.add(s,"text",{...p,...f}).textContent=t.data.
slice(h,d).replace(/\s+/g," ")}}};async function se(n,t,e){let{svg:s,width:o,height:i}=new bn(n),r=new XMLSerializer().serializeToString(s);if(e==="svg")return as(new Blob([r],{type:"image/svg+xml"}),`${t}.svg`);let a=Object.assign(new Image,{src:`data:image/svg+xml,${encodeURIComponent(r)}`});await a.decode();let c=Object.assign(document.createElement("canvas"),{width:Do*o,height:Do*i});c.getContext("2d").drawImage(a,0,0,c.width,c.height),c.toBlob(l=>as(l,`${t}.png`))}function I(n){let t=Object.entries(n).flatMap(([e,s])=>[s].flat().map(o=>[e,`${o}`]));return String(new URLSearchParams(t))}var cs=class{query=new URLSearchParams;preview;value(t){return this.preview?.name===t?this.preview.value:this.query.getAll(t).at(-1)}position(t,e,s){if(this.preview?.name===t)return this.preview.position;let o=e.indexOf(this.value(t)??s);return o<0?e.indexOf(s):o}nodes(t){return this.query.has("node")?this.query.getAll("node"):t}after(t){let e=new URLSearchParams(t),s=[...this.
query].filter(([o])=>!e.has(o));return new URLSearchParams([...[...e].filter(([,o])=>o),...s])}differences(t){let e=this.after(t);return[...new URLSearchParams(t).keys()].filter(s=>String(e.getAll(s))!==String(this.query.getAll(s)))}holds(t){return!this.differences(t).length}};var le=class{constructor(t,e,s){Object.assign(this,{steps:t,onDone:e,onSlice:s}),this.channel=new MessageChannel,this.channel.port1.onmessage=()=>this.slice(),this.timer=setTimeout(()=>this.slice(),40)}slice(){let t=performance.now()+8,e;do e=this.steps.next();while(!e.done&&performance.now()<t);if(!e.done)return this.onSlice?.(),this.channel.port2.postMessage(null);this.cancel(),this.onDone(e.value)}cancel(){clearTimeout(this.timer),this.channel.port1.onmessage=null,this.channel.port1.close()}};var Ho=function(n,t,e,s){var o;t[0]=0;for(var i=1;i<t.length;i++){var r=t[i++],a=t[i]?(t[0]|=r?1:2,e[t[i++]]):t[++i];r===3?s[0]=a:r===4?s[1]=Object.assign(s[1]||{},a):r===5?(s[1]=s[1]||{})[t[++i]]=a:r===6?s[1][t[++i]]+=a+"":r?(o=n.apply(a,Ho(n,a,e,["",null])),s.push(o),a[0]?t[0]|=2:(t[i-2]=0,t[i]=o)):s.push(a)}return s},Fo=new Map;function Wo(n){var t=Fo.get(this);return t||(t=new Map,Fo.set(this,t)),(t=Ho(this,t.get(n)||(t.set(n,t=(function(e){for(var s,o,i=1,r="",a="",c=[0],l=function(f){i===1&&
(f||(r=r.replace(/^\s*\n\s*|\s*\n\s*$/g,"")))?c.push(0,f,r):i===3&&(f||r)?(c.push(3,f,r),i=2):i===2&&r==="..."&&f?c.push(4,f,0):i===2&&r&&!f?c.push(5,0,!0,r):i>=5&&((r||!f&&i===5)&&(c.push(i,0,r,o),i=6),f&&(c.push(i,f,0,o),i=6)),r=""},h=0;h<e.length;h++){h&&(i===1&&l(),l(h));for(var d=0;d<e[h].length;d++)s=e[h][d],i===1?s==="<"?(l(),c=[c],i=3):r+=s:i===4?r==="--"&&s===">"?(i=1,r=""):r=s+r[0]:a?s===a?a="":r+=s:s==='"'||s==="'"?a=s:s===">"?(l(),i=1):i&&(s==="="?(i=5,o=r,r=""):s==="/"&&(i<5||e[h][d+
1]===">")?(l(),i===3&&(c=c[0]),i=c,(c=c[0]).push(2,0,i),i=0):s===" "||s==="	"||s===`
`||s==="\r"?(l(),i=2):r+=s),i===3&&r==="!--"&&(i=4,c=c[0])}return l(),c})(n)),t),arguments,[])).length>1?t:t[0]}var jo,ht,Ko,xn=Object.is,ls=0,Xo=[],hs=[],it=j,Bo=it.__r,Uo=it.diffed,zo=it.__c,Go=it.unmount;function ds(n){var t=jo++;it.__h&&it.__h(ht,t,ls||n),ls=0;var e=ht.__H||(ht.__H={__:[],__h:[]});return e.__[t]||(e.__[t]={})}function Z(n){return ls=1,Ka(Qo,n)}function Ka(n,t,e){var s,o=ds(2);return o.t=n,o.__c||(o.__=[e?e(t):Qo(void 0,t),function(i){var r=(o.__N||o.__)[0],a=o.t(r,i);xn(r,a)||(o.__N=[a,o.__[1]],o.__c.setState({}))}],o.__c=ht,ht.__f||(ht.__f=!0,ht.shouldComponentUpdate=(s=ht.shouldComponentUpdate,
function(i,r,a){var c=this.__H;if(!c)return!0;var l=!1,h=this.props!=i;if(c.__.some(function(f){f.__N&&(l=!0,xn(f.__[0],f.__N[0])||(h=!0))}),s){var d=s.call(this,i,r,a);return l?d||h:d}return!l||h}))),o.__}function K(n,t){var e=ds(4);!it.__s&&Jo(e.__H,t)&&(e.__P=!1,e.__=n,e.u=t,ht.__h.push(e))}function W(n){return ls=5,ct(function(){return{current:n}},[])}function ct(n,t){var e=ds(7);return Jo(e.__H,t)&&(e.__=n(),e.__H=t),e.__}function ps(n){var t=ht.context[n.__c],e=ds(9);return e.c=n,t?(e.__==null&&(e.__=!0,t.sub(ht)),t.props.value):n.__}function Yo(n){for(var t,e=[],s=function(){try{Ce(t)}catch(o){n?it.__e(o,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw o},e.push(t))}};t=hs.shift();)s();hs=e}function Ba(){var n;do for(Yo(1);n=Xo.shift();){var t=n.__H;if(n.__P&&t)try{t.__h.some(Ce),t.__h.some(kn),t.__h=[]}catch(e){t.__h=[],it.__e(e,n.__v)}}while(hs.length)}it.__k=Yo,it.__r=function(n){Bo&&Bo(n);var t=n.__c,e=t.__H;e&&(ht==t?t.__h=[]:(e.__h.some(Ce),e.__h.some(kn)),e.__h=[],e.__.some(function(s){s.__N&&(s.__=s.__N),s.u=s.__N=void 0})),
ht=t,jo=0},it.diffed=function(n){Uo&&Uo(n);var t=n.__c;t&&t.__H&&(t.__H.__h.length&&qo(Xo.push(t)),t.__H.__.some(function(e){e.u&&(e.__H=e.u)})),ht=null},it.__c=function(n,t){t.some(function(e){try{e.__h.some(Ce),e.__h=e.__h.filter(function(s){return!s.__||kn(s)})}catch(s){e.__h=[function(){throw s}]}}),zo&&zo(n,t)},it.unmount=function(n){Go&&Go(n);var t,e,s=n.__c;s&&s.__H&&(s.__H.__.some(function(o){try{if(o.__P&&o.__c){if(e===void 0){for(e=n.__;e&&(!e.__c||!e.__c.__P);)e=e.__;e=e&&e.__c}o.__P=
e,qo(hs.push(o))}else Ce(o)}catch(i){t=i}}),s.__H=void 0,t&&it.__e(t,s.__v))};var Vo=typeof requestAnimationFrame=="function";function Ua(n){var t=function(){clearTimeout(e),Vo&&cancelAnimationFrame(s),setTimeout(n)},e=setTimeout(t,35),s=Vo&&requestAnimationFrame(t)}function qo(n){n!=1&&Ko==it.requestAnimationFrame||((Ko=it.requestAnimationFrame)||Ua)(Ba)}function Ce(n){var t=n.__c;typeof t=="function"&&(n.__c=void 0,t())}function kn(n){n.__c=n.__()}function Jo(n,t){return!n||n.length!=t.length||
t.some(function(e,s){return!xn(e,n[s])})}function Qo(n,t){return typeof t=="function"?t(n):t}var u=Wo.bind(To),Sn=os(void 0);function H(){return ps(Sn)}function z(n){return Object.keys(n).filter(t=>n[t]).join(" ")}function P({kind:n,isStale:t},e){return{class:z({block:!0,[n]:!0,...e}),"aria-busy":t||n==="Pending"}}function Ie(n,t){let e=H();K(()=>(e.replace[n](t),()=>e.replace[n](void 0)),[t])}function lt(n,t){let e=H(),s=W(void 0);return K(()=>{if(n&&s.current?.key!==n)return e.inBackground(t(),o=>s.current={key:n,result:o})},[n]),s.current?.key===n?s.current?.result:void 0}function qt(n){
let t=W(n);return n!==void 0&&(t.current=n),t.current}function pt(n){let[t,e]=[W(null),W(null)];return K(()=>{let s=new AbortController;return e.current=n(t.current,s.signal),()=>s.abort()},[]),{root:t,drawing:e}}function kt({block:n}){let{views:t}=H(),e=W(n),s=n?.kind==="Pending"&&!!e.current;s||(e.current=n);let o=e.current;return o?u`<${t[o.kind]} key=${o.kind} block=${s?{...o,isStale:s}:o} />`:u`<div hidden />`}function Zo({page:n}){let{working:t}=H(),e=s=>u`<div class=${s}><${kt} block=${n[s]} /></div>`;return u`
    <div class="first">
      <header>${e("pages")}${e("views")}${e("finders")}${e("tools")}</header>
      ${e("lesson")}${e("notices")}
      <article>
        <div class="question"><h1>${n.question}</h1><${Ga} text=${n.drawn} /></div>
        <div class="answer"><${za} key=${n.view} block=${n.answer} /></div>
        ${e("controls")}
        <div class="body"><${kt} key=${n.view} block=${n.body} /></div>
      </article>
    </div>
    <div class="sections"><${kt} key=${n.view} block=${n.sections} /></div>
    <span hidden ref=${t} />`}function ti(n){let[t,e]=Z(void 0);return H().replace[n]=e,t}function za({block:n}){let t=ti("answer");return u`<${kt} block=${t===void 0?n:{kind:"Sentence",text:t,tone:""}} />`}function Ga({text:n}){let[t,e]=(ti("caption")??n).split(/(?= · validation accuracy [^·]*$)/);return u`<p class="faint">${t}<span class="outcome">${e}</span></p>`}var ei={f4:Float32Array,i4:Int32Array,i2:Int16Array,u1:Uint8Array};function si(n){return JSON.parse(n,(t,e)=>{if(!e?.packed)return e;let s=atob(e.bytes),o=new Uint8Array(s.length),i=ei[e.packed].BYTES_PER_ELEMENT;for(let r=0,a=0;r<i;r++)for(let c=r;c<s.length;c+=i)o[c]=s.charCodeAt(a++);if(e.frame)for(let r=e.frame;r<o.length;r++)o[r]+=o[r-e.frame];return new ei[e.packed](o.buffer)})}var Va=8e7,fs=class{held=new Map;asked=new Set;constructor(t){this.fetch=t}get(t){let e=this.held.get(t);return e?(this.held.delete(t),this.held.set(t,e),e.content):this.ask([t])}ask(t){let e=t.filter(s=>!this.asked.has(s)&&!this.held.has(s));for(let s of e)this.asked.add(s);e.length&&this.fetch(e)}add(t,e){for(let[o,i]of Object.entries(t))this.held.has(o)||this.held.set(o,{content:si(i),characters:i.length}),this.asked.delete(o);let s=[...this.held.values()].reduce((o,i)=>o+i.characters,0);for(let[
o,i]of this.held)s<=Va||o in t||e.includes(o)||(this.held.delete(o),s-=i.characters)}};var qa=["lesson","slide","answer"],ja=["Explorer","Arithmetic","Heads"],Xa={ArrowRight:"onward",PageDown:"onward",ArrowLeft:"back",PageUp:"back"},jt=class extends cs{page;coming;replace={};tasks=new Set;working=Eo();scrolledTo="";library;constructor(t,e,s){super(),this.root=t,this.host=e,this.views=s,this.parts=new fs(o=>e.fetch(o)),t.classList.add("gatviz"),t.addEventListener("click",o=>this.onClick(o)),addEventListener("keydown",o=>t.isConnected&&this.onKey(o),{capture:!0})}go(t){let[e,s]=[this.
offered(t),this.page];if(e===null||!s)return;let o=this.differences(e);if(o.some(i=>qa.includes(i))&&this.root.dispatchEvent(new Event("step")),o.length){let i=o.some(r=>!s.minor.includes(r));this.query=this.after(e),this.host.write(this.query,i),this.host.send({change:e,isDrawn:o.every(r=>s.in_browser.includes(r))})}o.includes("view")||this.follow(),o.includes("node")&&!this.value("at")&&this.sheet.getBoundingClientRect().top<-50&&this.root.scrollIntoView()}offered(t){return[...new URLSearchParams(
t).keys()].every(s=>this.page?.in_browser.includes(s))||!this.host.reachable?t:this.host.reachable(t)}href(t){return this.host.href(this.after(t))}act(t){t[0]==="picture"?se(this.picture(),this.query.get("view"),t[1]):this.host.send({action:t})}onClick(t){let e=t.target.closest("[data-go]"),s=e?.matches("[href]")&&(t.ctrlKey||t.metaKey||t.shiftKey);!e||s||(t.preventDefault(),this.go(e.getAttribute("data-go")??""))}onKey(t){let e=this.page?.lesson?.[Xa[t.key]],s=t.target.closest("input:not([type=\
range]), select, textarea, [data-arrows]");!e||t.key.startsWith("Arrow")&&s||t.altKey||t.ctrlKey||t.metaKey||(t.preventDefault(),t.stopPropagation(),this.go(e))}show(t){if(this.coming=t,!t.needed.every(o=>this.part(o)))return;let e=this.page;[this.page,this.coming,this.query]=[t,void 0,new URLSearchParams(t.query)];let s={presenting:t.is_presenting,teaching:!!t.lesson,bare:!t.body,unmasked:!t.masks_itself,continued:t.sections.blocks.length>0,...t.body?.kind==="Pending"?{}:{exploring:ja.includes(
t.body?.kind??"")}};for(let[o,i]of Object.entries(s))this.root.classList.toggle(o,i);this.follow(),e&&(e.view!==t.view||e.at&&!t.at)&&this.root.scrollIntoView(),this.scrollToSection(t),this.root.dataset.view=t.view}follow(){if(this.page&&(this.root.classList.toggle("hiding",this.value("hide")==="true"),Ro(u`<${Sn.Provider} value=${this}><${Zo} page=${this.page} /><//>`,this.root),this.working.current.ariaBusy=this.tasks.size>0,!!this.host.reachable))for(let t of this.root.querySelectorAll("[data\
-go]")){let e=this.offered(t.getAttribute("data-go")??"")!==null;t.classList.toggle("unoffered",!e),t instanceof HTMLButtonElement&&(t.disabled=!e)}}scrollToSection({view:t,at:e,sections:s}){let o=s.blocks.findIndex(({name:i})=>i===e);`${t} ${e}`!==this.scrolledTo&&this.root.querySelectorAll(".Section")[o]?.scrollIntoView(),(!e||o>=0&&s.blocks[o].body.kind!=="Pending")&&(this.scrolledTo=`${t} ${e}`)}get sheet(){return this.root.querySelector("article")??this.root}picture(){let t=e=>Math.min(e.getBoundingClientRect().
bottom,innerHeight)-Math.max(e.getBoundingClientRect().top,0);return[this.sheet,...this.root.querySelectorAll(".Section")].reduce((e,s)=>t(s)>t(e)?s:e)}inBackground(t,e){let s=new le(t,o=>{this.tasks.delete(s),e(o),this.follow()});return this.tasks.add(s),()=>{s.cancel(),this.tasks.delete(s)}}part(t){return t?this.parts.get(t):void 0}prefetch(t){this.host.prefetches&&this.parts.ask(t.filter(e=>e!==void 0))}hold(t){this.parts.add(t,this.page?.needed??[])}receive(t){this.hold(t),this.coming?this.show(
this.coming):this.follow()}plotly(){return this.library??=this.host.loadPlotly().then(()=>Reflect.get(window,"Plotly"))}};function A(n,t=3){if(!Number.isFinite(n))return"n/a";let e=Math.floor(Math.abs(n)*10**t*(1+2e-7)+.5);return(n<0&&e?"\u2212":"")+(e/10**t).toFixed(t)}function mt(n,t=3){let e=A(n,t);return n>0&&Number(e)?`+${e}`:e}function B(n,t=1){return Number.isFinite(n)?`${A(100*n,t)}%`:"n/a"}function Ht(n,t){return t>0&&t<20&&Number.isFinite(n)?`${Math.round(n*t)} of ${t}`:B(n)}function R(n,t){return`${n.toLocaleString("en-US")} ${t}${n===1?"":"s"}`}function ni(n,t={}){return n.replace(/\{(\w+)\}/g,(e,s)=>t[s]??
e)}function rt(n,t){return n.length<=t?n:`${n.slice(0,t-1).trimEnd()}\u2026`}function us(n){return new Intl.ListFormat("en-GB").format(n)}function ft(n,t,e,s,o){let i=0;for(let r=0;r<o;r++)i+=n[t+r]*e[s+r];return i}function ne(n,t){return ft(n,0,t,0,n.length)}function q(n){return n.reduce((t,e)=>t+e,0)}function ms(n){return n[0].map((t,e)=>q(n.map(s=>s[e]))/n.length)}function U(n,t=0){return Array.from({length:n},(e,s)=>t+s)}var et="yours",oi=40,[ot,On]=[1,2],Ya={cut:"add",add:"cut",off:"on",on:"off",head:"head"};function $t(n){if(!n.offsets){n.offsets=new Int32Array(n.isComplete.length+1);for(let t of n.target)n.offsets[t+1]++;for(let t=1;t<n.offsets.length;t++)n.offsets[t]+=n.offsets[t-1]}return n.offsets}var gt=class n{constructor(t){this.list=t}static in(t){let e=s=>Array.from(`${s},`.matchAll(/"((?:[^"]|"")*)",|([^,]*),/g),([,o,i])=>o?.replaceAll('""','"')??i);return new n(t.getAll("edit").map(e).filter(s=>s.length===
3))}get change(){let t=e=>/^[\p{L}\p{N}]+$/u.test(e)?e:`"${String(e).replaceAll('"','""')}"`;return I({edit:this.list.length?this.list.map(e=>e.map(t).join()):""})}get isFull(){return this.inForce().list.length>=oi}of(...t){return this.list.filter(([e])=>t.includes(e))}inForce(){let t=[];for(let[e,s,o]of this.list){let i=t.findLastIndex(r=>r[0]===Ya[e]&&r[1]===s&&r[2]===o);i<0?t.push([e,s,o]):t.splice(i,1)}return new n(t)}plus(...t){let e=new n([...this.inForce().list,t.map(String)]);return[e,e.
inForce()].find(({list:s})=>s.length<=oi)??this}without(t){return new n(this.list.filter((e,s)=>!t(e,s)))}undone(){return this.without((t,e)=>e===this.list.length-1)}get paper(){let[,t,e]=this.of("paper").at(-1)??[];return t===void 0?null:{title:t,words:e.split(" ").filter(Boolean)}}withPaper(t,e){let s=([i,r,a])=>["on","off"].includes(i)&&r===et&&!e.includes(a),o=this.without(i=>i[0]==="paper"||s(i));return new n([["paper",t,e.join(" ")],...o.list])}wordsOf(t,e){let s=new Set(e);for(let[o,i,r]of this.
of("on","off"))i===t&&s[o==="on"?"add":"delete"](r);return[...s]}droppedHeads(t){let e=new Set;for(let[,s,o]of this.of("head"))e.delete(`${s},${o}`)||e.add(`${s},${o}`);return new Set([...e,...t.map(String)])}rows(t,e){let s=t.features.columnOf??new Map(t.features.names.map((r,a)=>[r,a]).reverse());t.features.columnOf=s;let o=new Map,i=r=>{if(!o.has(r)){let{columns:a,values:c}=e.isNew(r)?{columns:[]}:t.row(r);o.set(r,{had:new Map(Array.from(a,(l,h)=>[l,c[h]])),on:new Set(a)})}return o.get(r).on};
if(e.isNew(e.ids.length-1)){let r=i(e.ids.length-1);for(let a of this.paper.words)s.has(a)&&r.add(s.get(a))}for(let[r,a,c]of this.of("on","off"))e.places.has(a)&&s.has(c)&&i(e.places.get(a))[r==="on"?"add":"delete"](s.get(c));return new Map([...o].map(([r,{had:a,on:c}])=>{let l=Int32Array.from(c).sort();return[r,{columns:l,values:Float32Array.from(l,h=>a.get(h)??1)}]}))}edges(t,e,{direction:s,self_loops:o}){let i=e.ids.length,r=new Map;i>t.isComplete.length&&o&&r.set((i-1)*(i+1),!0);for(let[w,...y]of this.
of("cut","add")){let[_,b]=y.map(k=>e.places.get(k));_===void 0||b===void 0||(s!=="reverse"&&r.set(b*i+_,w==="add"),s!=="forward"&&r.set(_*i+b,w==="add"))}if(!r.size&&i===t.isComplete.length)return t;let a=t.source.length+r.size,[c,l,h]=[new Int32Array(a),new Int32Array(a),new Uint8Array(a)],d=[...r].sort(([w],[y])=>w-y),f=[],[p,m]=[0,0],g=w=>{let y=m;for(;m<t.source.length&&t.target[m]*i+t.source[m]<w;)m++;for(let[_,b]of[[c,t.source],[l,t.target],[h,t.added]])_.set(b.subarray(y,m),p);p+=m-y};for(let[
w,y]of d){g(w);let _={source:w%i,target:Math.floor(w/i)},b=t.target[m]===_.target&&t.source[m]===_.source;if(b&&!y)f.push(_),m++;else if(!b&&y){let k=_.source===_.target&&e.isNew(_.source);[c[p],l[p],h[p]]=[_.source,_.target,k?0:On],p++}}g(1/0);let $={source:c.subarray(0,p),target:l.subarray(0,p),added:h.subarray(0,p),isComplete:new Uint8Array(i).fill(1),cut:f};return $t($),$}};function Y({colour:n,title:t}){return u`<i class="dot" title=${t} style=${{background:n}} />`}function D({change:n,class:t="act",...e}){return u`<button class=${t} data-go=${n} ...${e} />`}function gs({change:n,isOn:t,label:e,class:s=""}){let o=`Switch \u201C${e}\u201D ${t?"off":"on"}`;return u`
    <${D} class="switch ${s}" change=${n} role="switch" aria-checked=${t} title=${o}>${e}<//>`}function he({share:n,largest:t,text:e}){let s=`${50*Math.abs(n)/t}%`;return u`
    <span class="both-ways"><i class=${n<0?"minus":"plus"} style=${{width:s}} /></span>
    <span class="share">${e}</span>`}function $s({nodes:n,edge:{source:t,isLoop:e,origin:s},change:o}){return u`
    <td class="name">
      <div>
        <${o?"button":"span"} title=${n.label(t)} data-go=${o} data-id=${n.ids[t]}>
          <${Y} colour=${n.colour(t)} title=${n.className(t)} />
          ${e?"Itself":n.label(t)}
        <//>
        ${s===ot&&u`<small class="added">✕ false</small>`}
      </div>
    </td>`}function ws({nodes:n,node:t,predicted:e}){let s=e===n.labels[t]?"right":"wrong";return n.labels[t]>=0&&u`<b class=${s}> (${s})</b>`}function de(n){return{"--heat":`${Math.min(100*Math.abs(n),100).toFixed(0)}%`}}var Ja=["","training ","validation ","test "];function wt({subject:n,withPrediction:t=!0}){let{nodes:e,node:s,id:o,trace:i,isHidden:r,edits:a,isEdited:c,facts:l}=n,h=e.isNew(s),d=a.list.length>0||c&&!l.leadsWithK;return u`
    <div class="cards">
      <div class="card" data-trace=${i.key}>
        <b class="title" title=${e.label(s)}>${e.label(s)}</b>
        <p class="facts">
          ${e.classes.length>0&&!h&&u`
            <span><${Y} colour=${e.colour(s)} />${e.className(s)}</span>`}
          <span class="faint">${h?`your own ${e.noun}`:`${Ja[i.split[s]??0]}${e.noun} ${o}`}</span>
          ${t&&!r&&u`<${Qa} subject=${n} />`}
        </p>
        ${d&&u`<${Za} subject=${n} />`}
      </div>
    </div>`}function Qa({subject:{nodes:n,node:t,trace:e,before:s}}){let[o]=e.likeliest(t);if(!o)return null;let[i,r]=o,[a,c]=s?.likeliest[0]??[-1,0],l=a===i?`${mt(100*(r-c),1)} points`:`was ${n.classes[a]}, ${B(c)}`;return u`
    <span>
      Predicted: <${Y} colour=${n.palette[i]} />${`${n.classes[i]}, `}
      <b class="probability">${B(r)}</b>
      <${ws} nodes=${n} node=${t} predicted=${i} />
    </span>
    ${a>=0&&u`<b class="change">${l}</b>`}`}function Za({subject:{edits:n,k:t,runner:e}}){let s=n.without(([i])=>i!=="paper"),o=n.list.length>s.list.length;return!o&&t===e.ownK?null:u`
    <p class="actions unsaved">
      ${o&&u`<${D} change=${n.undone().change}>Undo<//>`}
      <${D} change="${s.change}&k=">Reset<//>
      ${n.isFull&&u`<span class="faint">That is as many edits as a link holds.</span>`}
    </p>`}var An=8,Mn=3,ii=3,tc={i:"target",j:"source",ij:"edge"},ec=Object.entries({".node.target":"target",".node.chosen, .name.chosen":"source",".arrow.chosen, .pill.chosen":"edge"});function ys({mathml:n,texts:t={}}){let e=W(null);return K(()=>{for(let s of e.current.querySelectorAll("[data-slot]")){let o=t[s.dataset.slot],i="+\xD7\u2212".includes(s.previousSibling?.textContent??" ");s.textContent=i&&o.startsWith("\u2212")?`(${o})`:o}for(let s of e.current.querySelectorAll("msub, msubsup")){let o=tc[s.
children[1].textContent];o&&(s.dataset.role=o)}}),u`<span class="line" ref=${e} dangerouslySetInnerHTML=${{__html:n}} />`}function _s({target:n,currentTarget:{dataset:t}}){let s=ec.find(([o])=>n.closest(o))?.[1]??n.closest("[data-role]")?.getAttribute("data-role")??"";s!==(t.pointing??"")&&(t.pointing=s)}function pe(n){return`(${n.slice(0,Mn).map(e=>A(e,2)).join(", ")}${n.length>Mn?", \u2026":""})`}function sc({neighbourhood:n,facts:t,node:e},s,o,i){let r=o.edge(s.source,i);if(!r)return;let{all:a,
kept:c,total:l,isOff:h}=n,{root:d,parameters:f,degree:p}=o.given,m=(t.renormalize?c:a).map(({score:k})=>k),g=m.reduce((k,N)=>Math.max(k,N),-1/0),$=m.length&&Math.abs(g)>An?g:0,w=o.steps(i).map(([,k])=>k),y={score:s.score,weight:s.weight,total:l,shift:$,exp:Math.exp(s.score-$),denominator:q(m.map(k=>Math.exp(k-$))),"degree-i":String(p(e)),"degree-j":String(p(s.source)),z:pe(r.z),sum:pe(w[0]),mean:pe(w[1]??w[0]),output:pe(w[w.length-1]),root:d?pe(o.ofOutput(d,i)):"",bias:f.bias?pe(o.ofOutput(f.bias,
i)):"",...o.scoring.numbers?.(r)},_=t.renormalize&&!h&&c.length<a.length,b=Math.abs(s.score)>=Math.fround(o.settings.score_clip??1/0);return{texts:Object.fromEntries(Object.entries(y).map(([k,N])=>[k,typeof N=="string"?N:A(N)])),terms:o.scoring.terms?.(r),conditions:{kept:s.isKept,dropped:!s.isKept&&!h,off:h,short:r.z.length<=Mn,shifted:$!==0&&s.isKept,cut:_,whole:!_,clipped:b,unclipped:!b}}}function nc({headings:n,rows:t}){let e=t.map((i,r)=>({entry:r+1,cells:i,term:i[i.length-1]}));e.sort((i,r)=>Math.
abs(r.term)-Math.abs(i.term));let[s,o]=[e.slice(0,ii).sort((i,r)=>i.entry-r.entry),e.slice(ii)];return u`
    <table class="terms">
      <tr>${["entry",...n].map(i=>u`<th class="number">${i}</th>`)}</tr>
      ${s.map(({entry:i,cells:r})=>u`
        <tr>${[i,...r.map(a=>A(a))].map(a=>u`<td class="number">${a}</td>`)}</tr>`)}
      ${o.length>0&&u`
        <tr>
          <td class="number" colspan=${n.length}>${o.length} more</td>
          <td class="number">${A(q(o.map(({term:i})=>i)))}</td>
        </tr>`}
    </table>`}function oc({facts:n,layer:t,heads:e}){return n.network?.layers.at(-1)?.concat?"later":t===n.heads.length?e>1?"averaged":"output":t===1?"first":"later"}function vs({subject:n,steps:t=n.facts.equations??[]}){let{chosen:e,isHidden:s,head:o,vectors:i}=n,a=e&&!e.isCut&&!s&&o!=="mean"&&i?sc(n,e,i,o):void 0,c={...a?.conditions??{whole:!0},[oc(n)]:!0};return u`<${bs} steps=${t} conditions=${c} numbers=${a} />`}function bs({steps:n,conditions:t,numbers:e}){let s=([o,i])=>i==="terms"?e?.terms&&
u`<${nc} ...${e.terms} />`:(!i||i.split(", ").every(a=>t[a]))&&(e||!o.includes("data-slot"))&&u`<${ys} mathml=${o} texts=${e?.texts} />`;return u`
    <div class="equations">
      ${n.map(({title:o,role:i,lines:r})=>u`<section data-role=${i}><b>${o}</b>${r.map(s)}</section>`)}
    </div>`}var[Et,Xt]=[1,2],tt=class n{static of(t){return t.nodes??=new n(t)}constructor(t){Object.assign(this,t,{places:new Map(t.ids.map((e,s)=>[e,s]))})}get featureNoun(){return this.hasWords?"words":"features"}isNew(t){return!!this.paper&&t===this.ids.length-1}withPaper(t){let{paper:e}=t,s=t.of("add").filter(i=>i.includes(et,1)).flatMap(i=>i.slice(1)).map(i=>this.places.get(i)).filter(i=>i>=0),o=[0,1].map(i=>s.reduce((r,a)=>r+this.xy[2*a+i],0)/(s.length||1)+.01);return Object.assign(Object.create(this),
{paper:e,ids:[...this.ids,et],names:[...this.names??this.ids.map(()=>""),e.title],places:new Map(this.places).set(et,this.ids.length),labels:Int32Array.from([...this.labels,-1]),xy:Float32Array.from([...this.xy,...o]),total:this.total+1})}wordsOf(t){return this.isNew(t)?this.paper.words:Array.from(this.words.subarray(this.wordOffsets[t],this.wordOffsets[t+1]),e=>this.vocabulary[e])}label(t){let e=this.isSparse?this.wordsOf(t).slice(0,3):[];return this.names?.[t]||!e.length?this.names?.[t]||this.
ids[t]:`${this.noun[0].toUpperCase()}${this.noun.slice(1)} ${this.ids[t]}: ${e.join(", ")}`}colour(t){return this.palette.at(this.labels[t])}className(t){return this.classes[this.labels[t]]??"unlabelled"}tag(t){return{id:this.ids[t],name:this.label(t),label:this.className(t),colour:this.colour(t)}}relation(t,e){let{citing:s,cited:o}=this;if(!s.length||t===e)return"";let i=this.paper?Object.getPrototypeOf(this):this,r=(c,l)=>c*i.ids.length+l;i.citations??=new Set(Array.from(s,(c,l)=>r(c,o[l])));let a=(c,l)=>this.
isNew(c)||!this.isNew(l)&&i.citations.has(r(c,l));return a(t,e)?a(e,t)?"cite each other":"cites it":a(e,t)?"cited by it":""}};var Tn={elu:n=>n>0?n:Math.expm1(n),relu:n=>Math.max(n,0)};function xs({norm:n,activation:t,residual:e,initial_residual:s},o,i,r){let{input:a,initial:c,moments:l}=i,h=o,d=(f,p)=>{h=h.map(p),r?.(f,h)};if(l){let f=Math.sqrt(h.length/(l.variance+1e-5));d("PairNorm",(p,m)=>(p-l.mean[m])*f)}if(n==="layer"){let f=h.reduce((m,g)=>m+g,0)/h.length,p=h.reduce((m,g)=>m+(g-f)**2,0)/h.length;d("LayerNorm",m=>(m-f)/Math.sqrt(p+1e-5))}if(d(t==="elu"?"ELU":"ReLU",Tn[t]),a&&e&&d("+ input",(f,p)=>f+a[p]),c&&s){let f=`\
\xD7 ${Number((1-s).toPrecision(6))} + ${s} \xD7 first layer`;d(f,(p,m)=>p+s*(c[m]-p))}return h}var ic=.2,ri=3,ai=1e-12,Ss=n=>n>0?1:ic,ks=n=>Ss(n)*n,fe=(n,t)=>t.map(e=>n*e),ci={gat:{score:({z:n,channels:t},{a_source:e,a_target:s},o,i,r)=>ks(ft(s,r,n,o,t)+ft(e,r,n,i,t)),split({z:n,zTarget:t,a_source:e,a_target:s}){let o=Ss(ne(s,t)+ne(e,n));return[fe(o,e),fe(o,s)]},numbers({z:n,zTarget:t,a_source:e,a_target:s}){let[o,i]=[ne(s,t),ne(e,n)];return{target:o,source:i,inner:o+i,slope:String(Ss(o+i))}}},gatv2:{score({z:n,zTarget:t,channels:e},{a:s},o,i,r){let a=0;for(let c=0;c<e;c++)a+=s[r+c]*ks(t[o+
c]+n[i+c]);return a},split({z:n,zTarget:t,a:e}){let s=e.map((o,i)=>o*Ss(t[i]+n[i]));return[s,s]},terms:({z:n,zTarget:t,a:e})=>({headings:["a","W\u2032h\u1D62 + Wh\u2C7C","LeakyReLU","product"],rows:e.map((s,o)=>{let i=t[o]+n[o];return[s,i,ks(i),s*ks(i)]})})},cosine:{score({z:n,channels:t},e,s,o){let[i,r]=[Math.sqrt(ft(n,s,n,s,t)),Math.sqrt(ft(n,o,n,o,t))];return Math.min(i,r)>ai?ri*ft(n,s,n,o,t)/(i*r):0},split({z:n,zTarget:t}){let[e,s]=[Math.hypot(...t),Math.hypot(...n)],o=Math.min(e,s)>ai?ri/2/
(e*s):0;return[fe(o,t),fe(o,n)]},numbers:({z:n,zTarget:t})=>({dot:ne(n,t),"length-i":Math.hypot(...t),"length-j":Math.hypot(...n)})},dot:{score:({z:n,zTarget:t,channels:e},s,o,i)=>ft(t,o,n,i,e)/Math.sqrt(e),split:({z:n,zTarget:t})=>[fe(.5/Math.sqrt(n.length),t),fe(.5/Math.sqrt(n.length),n)],numbers:({z:n,zTarget:t})=>({dot:ne(n,t),channels:String(n.length)})},uniform:{score:()=>0},gcn:{score:null}};function Wt(n){if(!Object.hasOwn(ci,n))throw new Error(`The page has no scoring "${n}". Add it to \
scorings.js.`);return ci[n]}var rc=3,ac=64,Os=(n,t)=>Math.hypot(...n)/(Math.hypot(...n)+Math.hypot(...t)||1),En=new Float64Array(0);function li(n){return En.length!==n&&(En=new Float64Array(n)),En.fill(0)}function Pe({columns:n,values:t},e,s){let o=s.length,i=li(o),r=0;for(;!n&&r+4<=t.length;r+=4){let[a,c,l,h]=[t[r],t[r+1],t[r+2],t[r+3]];for(let d=0,f=r*o;d<o;d++,f++)i[d]+=a*e[f]+c*e[f+o]+l*e[f+2*o]+h*e[f+3*o]}for(;r<t.length;r++){let a=t[r],c=(n?n[r]:r)*o;for(let l=0;l<o;l++)i[l]+=a*e[c+l]}for(let a=0;a<o;a++)s[a]+=i[a];return s}
function Ln({heads:n,scores:t,kept:e,weights:s},o,i,r,a,c){let l=-1/0;for(let d=o;d<i;d++)l=Math.max(l,t[d*n+r]),e[d*n+r]=i-o<=a;if(i-o>a){let d=Array.from({length:i-o},(f,p)=>(o+p)*n+r);for(let f of d.sort((p,m)=>t[m]-t[p]||p-m).slice(0,a))e[f]=1}let h=0;for(let d=o*n+r;d<i*n;d+=n)(e[d]||!c)&&(h+=Math.exp(t[d]-l));for(let d=o*n+r;d<i*n;d+=n)s[d]=e[d]?Math.exp(t[d]-l)/h:0}var Lt=class{constructor(t,e,s){Object.assign(this,t,{features:s});let o=i=>e[`${i}.w`]&&{w:e[`${i}.w`],bias:e[`${i}.bias`]};
[this.first,this.last]=[o("first"),o("last")],this.score=Wt(t.scoring).score,this.parameters=t.layers.map(()=>({}));for(let[i,r]of Object.entries(e)){let[a,c,l]=i.split(".");a==="layers"&&(this.parameters[c][l]=r)}this.isLazy=this.layers.length<=rc&&this.norm!=="pair"}row(t){let{offsets:e,columns:s,values:o}=this.features,i=s.subarray(e[t],e[t+1]);return{columns:i,values:o?.subarray(e[t],e[t+1])??new Float32Array(i.length).fill(1)}}scaled({columns:t,values:e}){let{by_row:s,shift:o,scale:i}=this.
scaling;if(s){let a=e.reduce((c,l)=>c+Math.abs(l),0)||1;return{columns:t,values:e.map(c=>c/a)}}if(!o)return{columns:t,values:i?e.map((a,c)=>a*i[t[c]]):e};let r=new Float64Array(o.length);return t.forEach((a,c)=>r[a]=e[c]),{columns:Int32Array.from(r.keys()),values:r.map((a,c)=>(a-o[c])*i[c])}}},Nt=class{constructor(t,e,{k:s=1/0,rows:o=new Map,droppedHeads:i=new Set}){Object.assign(this,{network:t,edges:e,k:s,rows:o,droppedHeads:i,size:e.offsets.length-1,layers:[]})}layer(t){return this.layers[t-1]??=
this.allocate(t)}allocate(t){let{network:e,size:s}=this,{heads:o,channels:i,concat:r}=e.layers[t-1],{w_target:a,w_root:c}=e.parameters[t-1],l=p=>new Float32Array(s*p),h=this.edges.source.length*o,d=r?o*i:i,f=(p=l(o*i))=>({z:p,zTarget:a?l(o*i):p,root:c&&l(d),isProjected:new Uint8Array(s)});return{heads:o,channels:i,width:d,concat:r,...t===1&&!this.rows.size?e.firstMessages??=f():f(),scores:e.score&&new Float32Array(h),kept:new Uint8Array(h),weights:new Float32Array(h),summed:l(d),hidden:l(d),isAttended:new Uint8Array(
s),isFinished:new Uint8Array(s)}}*complete(){for(let t=1;t<=this.network.layers.length;t++){for(let e of[this.attention,this.hidden])for(let s=0;s<this.size;s++)e.call(this,t,s),s%ac===0&&(yield);yield t}}logits(t){let{last:e,layers:s}=this.network,o=this.hidden(s.length,t);return e?Pe({values:o},e.w,e.bias.slice()):o}features(t){return this.network.scaled(this.rows.get(t)??this.network.row(t))}input(t,e){let{first:s,activation:o}=this.network;return t>1?this.hidden(t-1,e):s&&Pe(this.features(e),
s.w,s.bias.slice()).map(Tn[o])}projectNode(t,e){let{z:s,zTarget:o,root:i,isProjected:r,heads:a,channels:c,width:l}=this.layer(t);if(r[e])return;let{w:h,w_target:d,w_root:f}=this.network.parameters[t-1],p=this.input(t,e),m=p?{values:p}:this.features(e),g=[e*a*c,(e+1)*a*c];Pe(m,h,s.subarray(...g)),d&&Pe(m,d,o.subarray(...g)),i&&Pe(m,f,i.subarray(e*l,(e+1)*l)),r[e]=1}attention(t,e){let s=this.layer(t);if(s.isAttended[e])return s;let{source:o,offsets:i}=this.edges,{heads:r,channels:a,scores:c,kept:l,
weights:h}=s,{renormalize:d,score_clip:f,score:p}=this.network,[m,g,$]=[i[e],i[e+1],f??1/0],w=this.network.parameters[t-1];this.projectNode(t,e);for(let y=m;y<g;y++)this.projectNode(t,o[y]);for(let y=0;y<r;y++){for(let _=m;_<g;_++)if(c){let[b,k]=[(e*r+y)*a,(o[_]*r+y)*a];c[_*r+y]=Math.min(Math.max(p(s,w,b,k,y*a),-$),$)}else{let b=(g-m)*(i[o[_]+1]-i[o[_]]);h[_*r+y]=b?1/Math.sqrt(b):0,l[_*r+y]=1}if(c&&Ln(s,m,g,y,this.k,d),c&&this.network.skipsSoftmax)for(let _=m*r+y;_<g*r;_+=r)h[_]=l[_]&&Math.exp(c[_]);
if(!(!this.droppedHeads.size||!this.droppedHeads.has(`${t},${y+1}`)))for(let _=m;_<g;_++)h[_*r+y]=l[_*r+y]=0}return this.aggregate(s,w,e),s.isAttended[e]=1,s}pairScores(t,e,s){let[o,{score:i,score_clip:r,parameters:a}]=[this.layer(t),this.network],[{heads:c,channels:l},h]=[o,r??1/0];for(let d of[e,s])this.projectNode(t,d);return Array.from({length:c},(d,f)=>{let[p,m]=[s,e].map(g=>(g*c+f)*l);return Math.min(Math.max(i(o,a[t-1],p,m,f*l),-h),h)})}aggregate({heads:t,channels:e,width:s,concat:o,z:i,root:r,
weights:a,summed:c},{bias:l},h){let{source:d,offsets:f}=this.edges,p=li(s);l&&p.set(l);for(let m=f[h];m<f[h+1];m++)for(let g=0;g<t;g++){let $=a[m*t+g]/(o?1:t),w=(d[m]*t+g)*e,y=o?g*e:0;if($)for(let _=0;_<e;_++)p[y+_]+=$*i[w+_]}if(r)for(let m=0;m<s;m++)p[m]+=r[h*s+m];c.set(p,h*s)}aggregated(t,e,s){let{heads:o,channels:i,z:r,weights:a}=this.attention(t,e),{source:c,offsets:l}=this.edges,h=new Array(i).fill(0);for(let d=l[e];d<l[e+1];d++){let f=(c[d]*o+s)*i;for(let p=0;p<i;p++)h[p]+=a[d*o+s]*r[f+p]}
return h}rootShares(t,e){let[s,o]=[this.rootWeightShares(t,e),this.residualShares(t,e)];return s&&o?o.map((i,r)=>i+(1-i)*s[r]):s??o}residualShares(t,e){let{residual:s,initial_residual:o,layers:i,first:r}=this.network,a=(s||o)&&i[t-1].concat&&this.input(t,e);if(!a)return;let c=(r?this.input(1,e):this.hidden(1,e)).map($=>o*$),l=this.hidden(t,e).map(($,w)=>$-c[w]),h=a.map($=>(1-o)*s*$),d=l.map(($,w)=>$-h[w]),{heads:f,channels:p,width:m}=this.layer(t);return[[0,m],...Array.from({length:f},($,w)=>[w*
p,(w+1)*p])].map($=>{let w=(y,_)=>Os(y.subarray(...$),_.subarray(...$));return 1-(1-w(c,l))*(1-w(h,d))})}rootWeightShares(t,e){let{heads:s,channels:o,width:i,root:r}=this.attention(t,e);if(!r)return;let a=r.subarray(e*i,(e+1)*i),c=Array.from({length:s},(h,d)=>this.aggregated(t,e,d));if(!this.network.layers[t-1].concat)return[ms(c),...c].map(h=>Os(a,h));let l=h=>a.subarray(h*o,(h+1)*o);return[Os(a,c.flat()),...c.map((h,d)=>Os(l(d),h))]}hidden(t,e){let{hidden:s,width:o,concat:i,isFinished:r}=this.
layer(t),a=s.subarray(e*o,(e+1)*o);if(r[e])return a;let c=this.attention(t,e).summed.subarray(e*o,(e+1)*o);return a.set(i?xs(this.network,c,this.surroundings(t,e)):c),r[e]=1,a}surroundings(t,e){let{norm:s,residual:o,initial_residual:i,first:r}=this.network;if(!this.layer(t).concat)return{};let a=(o||i)&&this.input(t,e);return{input:a,initial:a&&i&&(r?this.input(1,e):this.hidden(1,e)),moments:s==="pair"&&(this.layer(t).moments??=this.moments(t))}}moments(t){let{summed:e,width:s}=this.layer(t);for(let r=0;r<
this.size;r++)this.attention(t,r);let o=new Float64Array(s);for(let r=0;r<e.length;r++)o[r%s]+=e[r]/this.size;let i=0;for(let r=0;r<e.length;r++)i+=(e[r]-o[r%s])**2;return{mean:o,variance:i/this.size}}};var cc=4;function yt({heads:n,scores:t,weights:e,kept:s},o,i){let[r,a]=i==="mean"?[o*n,(o+1)*n]:[o*n+i-1,o*n+i],c={weight:0,score:t?0:NaN,isKept:!1};for(let l=r;l<a;l++)c.weight+=e[l]/(a-r),c.isKept||=s[l]>0,t&&(c.score+=t[l]/(a-r));return c}var Ms=class{likeliest(){return[]}rootShares(t,e){let{rootShares:s,heads:o}=this.attention(t,e);return s?.subarray(e*(o+1),(e+1)*(o+1))}*complete(){}*accuracy(){let[t,e]=[0,0];for(let s=0;s<this.split.length;s++)this.split[s]===Xt&&(t+=this.likeliest(s)[0]?.[0]===
this.nodes.labels[s],e++%16===0&&(yield));return t/e}},As=class extends Ms{constructor(t,e,s){super();let{network:o,edges:i,outcome:r,facts:a}=t,c=e.paper&&a.canWrite?t.nodes.withPaper(e):t.nodes,l=e.droppedHeads(a.edited.dropped_heads),h=e.rows(o,c);Object.assign(this,{network:o,nodes:c,edits:e,droppedHeads:l,k:s,split:r.split,edges:e.edges(i,c,o),isWhole:!1}),this.pass=new Nt(o,this.edges,{k:s,rows:h,droppedHeads:l})}get isReady(){return this.network.isLazy||this.isWhole}*complete(){yield*this.
pass.complete(),this.isWhole=!0}attention(t,e){return this.pass.attention(t,e)}rootShares(t,e){return this.pass.rootShares(t,e)}likeliest(t){let e=this.pass.logits(t),s=Math.max(...e),o=Array.from(e,r=>Math.exp(r-s)),i=o.reduce((r,a)=>r+a);return o.map((r,a)=>[a,r/i]).sort((r,a)=>a[1]-r[1])}},Nn=class extends Ms{constructor(t,e){super();let{nodes:s,edges:o,outcome:i}=t;Object.assign(this,{runner:t,nodes:s,edges:o,k:e,droppedHeads:new Set(t.facts.edited.dropped_heads.map(String)),outcome:e===void 0?
i:null,split:i.split,isReady:!0,isWhole:!0,cut:[]})}attention(t){let e=this.runner.stage.part(this.runner.parts.layers[t-1]);return this.k===void 0||!e.scores?e:this.cut[t]??=this.cutToK(e,t)}cutToK(t,e){let{heads:s}=t,{wasTrainedHere:o,renormalize:i}=this.runner.facts,r={...t,kept:new Uint8Array(t.kept.length),weights:new Float32Array(t.weights.length)},{offsets:a}=this.edges;for(let c=0;c+1<a.length;c++)for(let l=0;l<s;l++){if(this.droppedHeads.has(`${e},${l+1}`)||(Ln(r,a[c],a[c+1],l,this.k,i),
o))continue;let h=Array.from({length:a[c+1]-a[c]},(p,m)=>(a[c]+m)*s+l);for(let p of h)r.kept[p]&=t.kept[p];let d=p=>p.reduce((m,g)=>m+t.weights[g],0),f=d(h)/(d(h.filter(p=>r.kept[p]))||1);for(let p of h)r.weights[p]=r.kept[p]*t.weights[p]*f}return r}likeliest(t){let{width:e=0,likeliest:s,probabilities:o}=this.outcome??{};return Array.from({length:e},(i,r)=>[s[t*e+r],o[t*e+r]])}},ue=class n{static of(t,{parts:e,facts:s}){if([e.graph,e.edges,e.outcome,e.parameters,e.features].filter(Boolean).map(r=>t.
part(r)).includes(void 0))return;let i=t.part(e.outcome);return Object.assign(i.runner??=new n(t,e,s),{parts:e,facts:s})}constructor(t,e,s){let[o,i,r]=[e.graph,e.edges,e.outcome].map(a=>t.part(a));$t(i),Object.assign(this,{stage:t,nodes:tt.of(o),edges:i,outcome:r,traces:new Map}),e.parameters&&(this.network=new Lt(s.network,t.part(e.parameters),t.part(e.features)))}get ownK(){return this.facts.k??1/0}get isAsTrained(){return this.facts.k===this.facts.trainedK&&!Object.values(this.facts.edited).some(
t=>t.length??t)}get base(){return this.network&&this.trace(new gt([]),this.ownK)}trace(t,e){if(this.network)return this.kept(`${t.change} ${e}`,()=>new As(this,t,e));let s=this.facts.cutsToK&&(this.facts.wasTrainedHere?e!==this.ownK:e<this.ownK);return this.kept(String(s&&e),()=>new Nn(this,s?e:void 0))}*once(t,e){let s=new As(this,t,e);return yield*s.isReady?[void 0]:s.complete(),s}kept(t,e){let s=this.traces.get(t)??Object.assign(e(),{key:`${this.parts.outcome} ${t}`});return this.traces.delete(
t),this.traces.set(t,s),this.traces.size>cc&&this.traces.delete(this.traces.keys().next().value),s}name({k:t,edges:e,nodes:s,pass:o,droppedHeads:i}){let{name:r,trainedK:a,edited:c}=this.facts,l=[r],h=t??this.ownK;this.facts.hasScores&&h!==(a??1/0)&&l.push(`K=${h<1/0?h:"all"} after training`);let d=(m,g)=>this.network.direction!=="both"||m<=g,f=m=>m.source.filter((g,$)=>m.added[$]===On&&d(g,m.target[$])).length,p=[[c.cut_links+(e.cut?.filter(({source:m,target:g})=>d(m,g)).length??0),m=>`${R(m,"li\
nk")} cut`],[c.added_links+(e===this.edges?0:f(e)-f(this.edges)),m=>`${R(m,"link")} added`],[c.changed_nodes+(o?this.changedNodes(o,s):0),m=>`features of ${R(m,"node")} changed`],[c.added_nodes+ +(s!==this.nodes),m=>`${R(m,"node")} added`],[i.size,m=>`${R(m,"head")} off`]];return l.push(...p.filter(([m])=>m).map(([m,g])=>g(m))),l.join(", ")}changedNodes({rows:t},e){return[...t].filter(([s,{columns:o}])=>!e.isNew(s)&&String(o)!==String(this.network.row(s).columns)).length}};var[Re,Cn,lc]=[12,4,40];function hi(n){let t=Math.ceil(n/2);return Array.from({length:n},(e,s)=>{let[o,i,r]=s<t?[1,s,t]:[-1,n-1-s,n-t],a=(2*i+1)/r-1;return[o*Math.sqrt(1-.6*a**2),a]})}var Kt=class n{constructor(t,e,s,o){let{nodes:i,edges:r}=t;Object.assign(this,{trace:t,nodes:i,node:e,layer:s,head:o,attention:t.attention(s,e)});let a=Array.from({length:r.offsets[e+1]-r.offsets[e]},(c,l)=>r.offsets[e]+l);this.all=a.filter(c=>this.attention.present?.[c]??!0).map(c=>({row:c,source:r.source[c],isLoop:r.
source[c]===e,origin:r.added[c],...yt(this.attention,c,o)})).sort((c,l)=>l.weight-c.weight||c.source-l.source),this.kept=this.all.filter(c=>c.isKept),this.cut=(r.cut??[]).filter(({target:c})=>c===e).map(({source:c})=>({source:c,isLoop:c===e,weight:0,isCut:!0})),this.uniform=1/this.all.length,this.total=this.all.reduce((c,l)=>c+l.weight,0)}get root(){return this.trace.rootShares(this.layer,this.node)?.[this.head==="mean"?0:this.head]??null}get headsOff(){let{trace:t,layer:e,head:s}=this,o=s==="me\
an"?Array.from({length:this.attention.heads},(r,a)=>a+1):[s],i=o.filter(r=>t.droppedHeads.has(`${e},${r}`));return i.length===o.length?"all":i.length?"some":""}get isOff(){return this.headsOff==="all"}get notKept(){return this.isOff?"off":"dropped"}from(t){return[...this.all,...this.cut].find(e=>this.nodes.ids[e.source]===t)}chosen(t){return this.from(t)??this.all.find(e=>!e.isLoop)??this.all[0]}inStillOrder(t){let{labels:e}=this.nodes,s=o=>e[o.source]!==e[this.node];return t.toSorted((o,i)=>i.isLoop-
o.isLoop||s(o)-s(i)||e[o.source]-e[i.source]||o.source-i.source)}describe(t,e){let s=c=>!!(c===e||c.isCut),o=[...this.all,...this.cut].filter(c=>!c.isLoop).sort((c,l)=>s(l)-s(c)),i=o.slice(Re).filter(c=>!c.isCut).sort((c,l)=>c.source-l.source),r=[...this.all,...this.cut].find(c=>c.isLoop),a=1+Math.floor(i.length/lc);return{target:this.nodes.tag(this.node),loop:r?this.arrow(r,1):null,arrows:this.inStillOrder(o.slice(0,Re)).map(c=>this.arrow(c,t)),fringe:{count:i.length,kept:i.filter(c=>c.isKept).
length,weight:i.reduce((c,l)=>c+l.weight,0),colours:i.filter((c,l)=>l%a===0).map(c=>this.nodes.colour(c.source))},uniform:this.all.length&&this.attention.scores?this.uniform:null,total:this.total,root:this.root,heads_off:this.headsOff}}arrow({source:t,weight:e,isKept:s,isCut:o,origin:i},r){return{source:this.nodes.tag(t),weight:e,status:o?"absent":s?"kept":"dropped",origin:i?i===ot?"false":"added":"",relation:this.nodes.relation(t,this.node),further:r===2&&!o&&this.trace.edges.isComplete[t]?this.
secondHop(t):[]}}secondHop(t){let e=new n(this.trace,t,this.layer,this.head);return e.all.filter(o=>!o.isLoop&&o.source!==this.node).slice(0,Cn).sort((o,i)=>o.source-i.source).map(o=>e.arrow(o,1))}};function X(n,t,e={}){return Ct(t.appendChild(document.createElementNS("http://www.w3.org/2000/svg",n)),e)}function Ct(n,t){for(let[e,s]of Object.entries(t))n.setAttribute(e,typeof s=="number"?s.toFixed(1):s);return n}function Ts({line:n,head:t},[e,s],o,[i,r],a,c){let l=Math.hypot(i-e,r-s)||1,[h,d]=[(i-e)/l,(r-s)/l],f=y=>[i-h*y,r-d*y],p=Math.min(6+1.1*c,l/3),[m,g,$]=[f(a+2),f(a+2+p),3+.75*c];Ct(n,{x1:e+h*o,y1:s+d*o,x2:g[0]+h,y2:g[1]+d,"stroke-width":c});let w=[m,[g[0]-d*$,g[1]+h*$],[g[0]+d*$,g[1]-
h*$]];t.setAttribute("points",w.map(y=>y.map(_=>_.toFixed(1))).join(" "))}function In(n,{x:t,y:e,radius:s},o){let[i,r]=[Math.cos(.3),Math.sin(.3)],[a,c]=[.5*s+.6*o,6+1.1*o],l=e-.9*s-2-c*i,[h,d]=[t-a*i,t+a*i];n.loop.setAttribute("d",`M${t-.2*s} ${e-.6*s}L${h} ${l}A${a} ${a} 0 1 1 ${d} ${l}`),Ct(n.loop,{"stroke-width":o});let f=p=>[d-p*r,l+p*i];return Ts(n,f(-3*c),0,f(c-1),-2,o),Ct(n.line,{x1:t,y1:e,x2:t,y2:e}),e-l+a*(1+r)+o/2}var hc=5,Es=class{constructor(t,e,{wheel:s,onLink:o}){Object.assign(this,{picture:t,onLink:o,fingers:new Map});let i=(r,a,c)=>t.frame.addEventListener(r,a,{signal:e,...c});i("pointerdown",r=>this.press(r)),i("pointermove",r=>this.drag(r)),i("pointerup",r=>this.release(r)),i("pointercancel",r=>this.release(r)),i("click",r=>this.hasDragged&&r.stopPropagation(),{capture:!0}),i("dblclick",r=>{r.target.closest("[data-go]")||(this.reset(),t.update(!0))}),i("wheel",r=>{!s&&!r.ctrlKey||(r.preventDefault(),
this.zoom(Math.exp(-r.deltaY*(r.deltaMode?.05:.002)),this.pointOf(r)))},{passive:!1}),this.reset()}reset(){Object.assign(this,{offsets:new Map,x:0,y:0,scale:1}),this.apply()}offsetOf(t){return this.offsets.get(t)??[0,0]}apply(){let{x:t,y:e,scale:s}=this;this.picture.world.style.transform=t||e||s!==1?`translate(${t}px, ${e}px) scale(${s})`:""}pointOf({clientX:t,clientY:e}){let{left:s,top:o}=this.picture.frame.getBoundingClientRect();return[t-s,e-o]}inWorld([t,e]){return[(t-this.x)/this.scale,(e-this.
y)/this.scale]}zoom(t,[e,s]){let[o,i]=this.inWorld([e,s]);this.scale=Math.min(Math.max(this.scale*t,.6),5),[this.x,this.y]=[e-o*this.scale,s-i*this.scale],this.apply()}press(t){t.button===0&&(this.fingers.set(t.pointerId,this.pointOf(t)),this.hasDragged=this.fingers.size>1,this.held={node:t.target.closest(".node")?.dataset.id,far:this.onLink&&t.target.closest(".far")?.dataset.far,from:this.inWorld(this.pointOf(t))})}drag(t){let[e,s]=[this.fingers.get(t.pointerId),this.pointOf(t)];if(!e)return;let[
o,i]=[s[0]-e[0],s[1]-e[1]];if(this.hasDragged||=Math.hypot(o,i)>hc,!this.hasDragged)return;this.picture.frame.setPointerCapture(t.pointerId);let r=[...this.fingers.values()].find(h=>h!==e);this.fingers.set(t.pointerId,s);let{node:a,far:c,from:l}=this.held;if(r){let h=([d,f])=>Math.hypot(d-r[0],f-r[1])+1;this.zoom(h(s)/h(e),r)}else if(c){let[h,d]=this.inWorld(s);this.thread?.remove(),this.thread=X("line",this.picture.svg,{class:"thread",x1:l[0],y1:l[1],x2:h,y2:d})}else if(a){let[h,d]=this.offsetOf(
a);this.offsets.set(a,[h+o/this.scale,d+i/this.scale]),this.picture.update(!1)}else[this.x,this.y]=[this.x+o,this.y+i],this.apply()}release(t){if(this.fingers.delete(t.pointerId),!this.thread)return;this.thread.remove(),this.thread=null;let[e,s]=this.inWorld(this.pointOf(t)),o=this.picture.items.get(this.picture.description.target.id).now;Math.hypot(e-o.x,s-o.y)<2*o.radius&&this.onLink(this.held.far)}};var di=450,dc=27,pc=1.9,pi=.6,fc=.5,uc=.005;function De(n,t,e){Object.assign(n.style,{left:`${t.toFixed(1)}px`,top:`${e.toFixed(1)}px`})}var Ls=class{constructor(t,e,s={}){this.root=t,this.frame=S("div",this.root,{className:"frame",role:"img"}),this.world=S("div",this.frame,{className:"world"}),this.svg=X("svg",this.world),[this.fringe,this.edges,this.discs]=["fringe","edges","discs"].map(i=>X("g",this.svg,{class:i}));let o=X("g",this.edges,{class:"root-path"});this.bypass={group:o,loop:X("path",
o,{class:"shaft"}),line:X("line",o),head:X("polygon",o),label:S("div",this.world,{className:"root-label"})},this.fringeLabel=S("button",this.world,{className:"fringe-label",tabIndex:-1}),this.fringeLabel.dataset.go="list=true&all=true&map=",this.key=S("div",this.root,{className:"key"}),Object.assign(this,{items:new Map,slots:[],gestures:new Es(this,e,s)}),at(this.frame,e,()=>this.measure()&&this.width&&this.description&&this.update(!1)),e.addEventListener("abort",()=>cancelAnimationFrame(this.moving))}measure(){
let t=[this.width,this.height,this.em].join();return[this.width,this.height]=[this.frame.offsetWidth,this.frame.offsetHeight],this.em=parseFloat(getComputedStyle(this.frame).fontSize),t!==[this.width,this.height,this.em].join()}show(t,e={}){let s=t.target.id===this.description?.target.id,o=!this.description;if(s||this.gestures.reset(),Object.assign(this,{description:t,look:e,slots:this.slotsFor(t,s)}),this.width||this.measure(),!this.width)return;this.update(!o||!!e.enterFrom);let i=[t.target,...t.
arrows.map(({source:r})=>r)].map(({id:r})=>this.items.get(r));this.world.append(...i.flatMap(({title:r,label:a})=>[r,a])),this.discs.append(...i.map(({node:r})=>r))}slotsFor({arrows:t},e){let s=t.map(({source:i})=>i.id);if(!e||s.length<Re||this.slots.length<Re)return s;let o=s.filter(i=>!this.slots.includes(i));return this.slots.map(i=>s.includes(i)?i:o.shift())}geometry(){let{em:t,description:e}=this,[s,o]=[this.width,this.height].map(m=>Math.max(m,8*t)),i=s>=dc*t,r=e.fringe.count?1.7*t:0,a=Math.
max(Math.ceil(e.arrows.length/2),1),c=e.arrows.some(m=>m.further.length)?Math.min(3.4*t,.1*s):0,l=i?Math.min(.23*s,17*t):.2*t,h=Math.min((i?.95:.8)*t,(o-r)/a/2.3),d=s/2-l-h-c,f=Math.min((o-r)/2-2,Math.max(1.6*d,1.9*a*t)),p=Math.floor(2*f/a/(1.12*t));return{hasTitles:i,radius:h,further:c,reachX:d,reachY:f,lines:p,rowHeight:2*f/a,x:s/2,y:(o-r)/2,core:Math.min(1.5*t,.22*d)}}update(t){let{description:e,look:s,items:o}=this,i=this.shape=this.geometry(),r=hi(this.slots.length),a=new Set(o.keys()),c=(l,h,d)=>{
let[f,p]=d<0?[0,0]:r[d],[m,g]=this.gestures.offsetOf(l.id),$={x:i.x+f*i.reachX+m,y:i.y+p*i.reachY+g,radius:d<0?i.core:i.radius,width:this.widthOf(h)},w=s.enterFrom?.(l.id)??(o.has(l.id)?null:o.get(e.target.id)?.start),y=o.get(l.id)??this.build(l.id,$);Object.assign(y,{goal:$,arrow:h,slot:d,side:Math.sign(f),start:w?{...y.now,...w,radius:3,width:1}:y.now}),this.dress(y,l),a.delete(l.id)};c(e.target,e.loop,-1);for(let l of e.arrows)c(l.source,l,this.slots.indexOf(l.source.id));for(let l of a){for(let h of[
"edge","node","title","label"])o.get(l)[h].remove();o.delete(l)}this.frame.ariaLabel=`The neighbourhood of ${e.target.name}. The list has the same numbers.`,this.root.classList.toggle("numbered",!i.hasTitles),this.root.classList.toggle("masked",!!s.isHidden),this.writeFringe(),this.listTitles(),this.move(t)}get notKept(){return this.description.heads_off==="all"?"off":"dropped"}widthOf(t){if(this.look.isHidden)return 2;let e=pc*this.em*(this.shape.hasTitles?1:.6);return t?.status==="kept"?1.2+Math.
min(t.weight,1.5)*e:1.2}build(t,e){let[s,o]=[X("g",this.edges),X("g",this.discs)],i={id:t,now:e,edge:s,node:o,further:X("g",s),loop:X("path",s,{class:"shaft"}),reach:X("line",s,{class:"reach"}),line:X("line",s,{class:"shaft"}),head:X("polygon",s),disc:X("circle",o),letter:X("text",o,{dy:"0.35em"}),tip:X("title",o),title:S("div",this.world),label:S("div",this.world)};for(let r of[s,o,i.title,i.label])r.dataset.id=t;return this.items.set(t,i),i}dress(t,e){let{arrow:s,slot:o,side:i}=t,{hasTitles:r,
lines:a}=this.shape,{chosen:c,isHidden:l}=this.look,[h,d]=[o<0,!!s&&e.id===c&&!l],f=l&&s?.status==="dropped"?"kept":s?.status??"none",p=`${f} ${h?"target":"source"} ${d?"chosen":""}`;t.edge.setAttribute("class",`arrow ${p}`),t.node.setAttribute("class",`node ${p}`),t.disc.style.fill=e.colour,t.letter.textContent=h?"i":r?d?"j":"":o+1,t.tip.textContent=`${e.name} (${e.label})`,t.node.dataset.go=I(h?{source:e.id}:{node:e.id,source:""});for(let m of[t.edge,t.title,t.label])m.dataset.go=`${I({source:e.
id})}&${this.look.opens??""}`;t.title.className=`name ${p} ${i<0?"left":"right"}`,t.title.hidden=h||!r,t.title.hidden||this.writeTitle(t.title,s,a),t.label.className=`pill ${p}`,t.label.hidden=!s,s&&this.writeLabel(t.label,s,f,d),t.further.replaceChildren(),t.far=(h?[]:s.further).map(m=>this.buildFar(t,m))}writeTitle(t,{source:e,origin:s,relation:o},i){t.replaceChildren();let r=s?i>1:i>2&&!!o,a=S("div",t,{className:"text",title:e.name});a.style.setProperty("-webkit-line-clamp",Math.max(Math.min(
i-r,3),1));let c=r?S("div",t,{className:"note"}):a;s?S("b",c,{className:s,textContent:s==="false"?"\u2715 false ":"+ added "}):r&&c.append(o),a.append(e.name)}writeLabel(t,{source:e,weight:s},o,i){let{isHidden:r,before:a,cut:c}=this.look;t.replaceChildren();let l=o==="kept"?r?"?":A(s):o==="absent"&&c?"cut":"";S("span",t,{className:"weight",textContent:l});let h=a&&o==="kept"&&!r?s-(a.get(e.id)??0):0;if(this.shape.hasTitles&&Math.abs(h)>=uc&&S("small",t,{className:"change",textContent:mt(h,2)}),!c||
!(i||o==="absent"))return;let[d,f]=o==="absent"?["\u21BA","Restore this edge"]:["\u2702","Cut this edge"];S("button",t,{className:"scissors unsaved",textContent:d,title:f,ariaLabel:f}).dataset.go=c(e.id)}buildFar(t,{source:e,weight:s,status:o}){let i=X("g",t.further,{class:`arrow far ${o}`}),r={line:X("line",i,{class:"shaft"}),head:X("polygon",i),disc:X("circle",i),weight:s};return r.disc.style.fill=e.colour,X("title",i).textContent=`${e.name}: ${o==="kept"?A(s):this.notKept}`,Object.assign(i.dataset,
{go:I({node:t.id,source:e.id}),far:e.id}),r}writeFringe(){let{count:t,kept:e,weight:s,colours:o}=this.description.fringe,{x:i,y:r,reachX:a,reachY:c,core:l}=this.shape;this.fringe.replaceChildren(),o.forEach((d,f)=>{let p=o.length>1?2*f/(o.length-1)-1:0,m=[i+.2*a*p,r+c*(.97-.05*(f%3))];X("line",this.fringe,{x1:i+.3*l*p,y1:r+l,x2:m[0],y2:m[1],class:e||this.look.isHidden?"":"dropped"}),X("circle",this.fringe,{cx:m[0],cy:m[1],r:2.5}).style.fill=d});let h=e?`together ${A(s)}`:`all ${this.notKept}`;Object.
assign(this.fringeLabel,{hidden:!t,textContent:`${t.toLocaleString("en-US")} more${this.look.isHidden?"":`, ${h}`}`}),De(this.fringeLabel,i,r+c+.85*this.em)}listTitles(){let t=this.look.key??this.key;if(this.key.hidden=!0,!!t){t.replaceChildren(),t.hidden=this.shape.hasTitles;for(let[e,s]of t.hidden?[]:this.slots.entries()){let{arrow:o}=this.items.get(s),i=S("button",t,{className:s===this.look.chosen?"chosen":"",title:o.source.name});i.dataset.go=I({source:s}),S("b",i,{textContent:e+1}).style.background=
o.source.colour,o.origin==="false"&&S("span",i,{className:"false",textContent:"\u2715 false "}),i.append(o.source.name)}}}leave(t){for(let e of this.items.values())Object.assign(e,{start:e.now,goal:{...e.now,...t(e.id),radius:3,width:1}});this.shape&&this.move(!0)}move(t){cancelAnimationFrame(this.moving);let e=[...this.items.values()],s=e.some(({start:a,goal:c})=>Math.hypot(a.x-c.x,a.y-c.y)>1),o=!t||xt()?0:s?di:di/2,i=performance.now(),r=()=>{let a=o?Math.min((performance.now()-i)/o,1):1,c=1-(1-
a)**3;for(let l of e)l.now=Object.fromEntries(Object.entries(l.goal).map(([h,d])=>[h,l.start[h]+(d-l.start[h])*c]));for(let l of e)this.lay(l);this.root.dataset.still=a===1,a<1&&(this.moving=requestAnimationFrame(r))};r()}lay(t){let{x:e,y:s,radius:o,width:i}=t.now,r=this.items.get(this.description.target.id).now;if(Ct(t.disc,{cx:e,cy:s,r:o}),Ct(t.letter,{x:e,y:s}),t.slot<0)return this.layLoops(t);t.loop.removeAttribute("d"),Ts(t,[e,s],o,[r.x,r.y],r.radius,i),Ct(t.reach,{x1:e,y1:s,x2:r.x,y2:r.y}),
De(t.label,r.x+(e-r.x)*pi,r.y+(s-r.y)*pi);let{further:a,rowHeight:c}=this.shape,l=o+a+.4*this.em;De(t.title,e+t.side*l,s),t.title.style.width=`${Math.max((t.side<0?t.goal.x:this.width-t.goal.x)-l-4,5*this.em)}px`,t.far.forEach((h,d)=>{let f=[e+t.side*(o+a-5),s+(d-(t.far.length-1)/2)*Math.min(c/4.4,this.em)];Ct(h.disc,{cx:f[0],cy:f[1],r:Math.min(c/10,5.5)}),Ts(h,f,3,[e,s],o,.8+5*Math.min(this.look.isHidden?0:h.weight,1))})}layLoops(t){let{x:e,y:s,width:o}=t.now,[{bypass:i,em:r},{root:a}]=[this,this.
description];if(Ct(t.reach,{x1:e,y1:s,x2:e,y2:s}),De(t.label,e,Math.max(s-In(t,t.now,o)-.85*r,.8*r)),i.label.hidden=a===null,i.group.style.display=a===null?"none":"",a===null)return;i.group.setAttribute("transform",`matrix(1 0 0 -1 0 ${2*s})`),i.label.textContent=`root ${this.look.isHidden?"?":B(a,0)}`;let c=In(i,t.now,this.widthOf({status:"kept",weight:fc*a}));De(i.label,e,Math.min(s+c+.85*r,this.height-.8*r))}};function It({version:n,draw:t,wheel:e,onLink:s}){let o=W(s);o.current=s;let i={wheel:e,onLink:s&&(c=>o.current?.(c))},{root:r,drawing:a}=pt((c,l)=>new Ls(c,l,i));return K(()=>{t(a.current)},[n]),u`<div class="picture" ref=${r} />`}function Ns(n,t=n.node){return t===n.node?n.neighbourhood.describe(n.hops,n.chosen):n.neighbourhoodOf(t).describe(n.hops)}function Cs(n){let{nodes:t,chosen:e,isHidden:s,facts:o}=n,i=a=>n.toggleLink(t.places.get(a)),r=o.canEditLinks&&!n.edits.isFull;return{chosen:e&&t.ids[e.
source],isHidden:s,before:n.before?.weights,cut:r&&i}}function Yt({descriptions:n,isHidden:t,note:e,dropped:s="dropped by top-K"}){let o=({arrows:p,loop:m})=>m?[m,...p]:p,i=n.flatMap(o),r=[...n.map(({target:p})=>p),...i.map(({source:p})=>p)],a=new Map(r.map(({label:p,colour:m})=>[p,m])),c=[...new Set(n.map(({uniform:p})=>p).filter(Boolean))],l=n.filter(p=>o(p).some(({status:m})=>m==="dropped")).map(({heads_off:p})=>p==="all"?"its head is switched off":s),h=c.length===1?` (uniform: ${A(c[0])})`:"",
d={edge:c.length?`attention weight \u03B1${h}`:"weight",dashed:[...new Set(l)].join(", or "),root:n.some(({root:p})=>p!==null)&&"root path (a root weight or a residual): its share of the output"},f=i.some(({further:p})=>p.length);return u`
    <p class="legend">
      ${[...a].map(([p,m])=>u`<span><${Y} colour=${m} />${p}</span>`)}
      ${Object.entries(t?{}:d).map(([p,m])=>m&&u`<span><i class=${p} />${m}</span>`)}
      ${f&&u`<span>Small discs: each one's ${Cn} strongest sources, at most</span>`}
      ${e&&u`<span class="faint">${e}</span>`}
    </p>`}var mc=6,Fe=class n{constructor(t,e,s,o){this.settings=t,this.shape=t.layers[e-1],this.scoring=Wt(t.scoring),this.node=s,this.given=o}static fromPass({pass:t,network:e,edges:s},o,i){let{z:r,zTarget:a,root:c,heads:l,channels:h,width:d}=t.attention(o,i),{w:f,w_target:p,w_root:m,...g}=e.parameters[o-1],$=(y,_,b=l*h)=>y.subarray(_*b,(_+1)*b),{names:w}=e.features;return new n(e,o,i,{...t.surroundings(o,i),z:y=>$(r,y),zTarget:$(a,i),sums:U(l).flatMap(y=>t.aggregated(o,i,y)),root:c&&$(c,i,d),parameters:g,
degree:y=>s.offsets[y+1]-s.offsets[y],features:{of:y=>t.features(y),nameOf:y=>w[y]??`feature ${y}`,matrices:{w:f,w_target:p}}})}static fromPart(t,{members:e,z:s,degrees:o,features:i,...r},a){let c=s.length/e.length,l=(h,d)=>h.subarray(...i.offsets.subarray(e.indexOf(d)).slice(0,2));return new n(t,r.layer,a,{...r,z:h=>e.includes(h)?s.subarray(e.indexOf(h)*c).subarray(0,c):void 0,degree:h=>o[e.indexOf(h)],features:i&&{of:h=>({columns:l(i.columns,h),values:l(i.values,h)}),nameOf:h=>i.names[h],matrices:i.
matrices}})}ofHead(t,e){return U(this.shape.channels,(e-1)*this.shape.channels).map(s=>t[s])}ofOutput(t,e){return this.ofHead(t,this.shape.concat?e:1)}edge(t,e){let{zTarget:s,parameters:o}=this.given,i=this.given.z(t);if(i)return Object.fromEntries(Object.entries({...o,z:i,zTarget:s}).map(([r,a])=>[r,this.ofHead(a,e)]))}steps(t){let{sums:e,root:s,parameters:o}=this.given,{heads:i,concat:r}=this.shape,a=[["sum",this.ofHead(e,t)]],c=(h,d)=>a.push([h,this.ofOutput(d,t)]),l=Float32Array.from(r?e:ms(
U(i,1).map(h=>this.ofHead(e,h))));!r&&i>1&&c(`mean of ${i} heads`,l);for(let[h,d]of Object.entries({"+ bias":o.bias,"+ root weight":s}))d&&c(h,l=l.map((f,p)=>f+d[p]));return r&&xs(this.settings,l,this.given,c),a}split({source:t},e){let{features:s}=this.given,{heads:o,channels:i}=this.shape,[r,a]=[e==="mean"?U(o,1):[e],o*i],c=[new Float64Array(a),new Float64Array(a)];for(let y of r){let _=this.edge(t,y);if(!s||!_||!this.scoring.split)return;this.scoring.split(_).forEach((b,k)=>c[k].set(b,(y-1)*i))}
let{of:l,nameOf:h,matrices:d}=s,f=(y,_,b)=>{let{columns:k,values:N}=l(y);return U(k.length).filter(T=>N[T]).map(T=>[h(k[T]),N[T]*ft(_,k[T]*a,b,0,a)/r.length])},p=f(t,d.w,c[0]),m=f(this.node,d.w_target??d.w,c[1]);t===this.node&&([p,m]=[p.map(([y,_],b)=>[y,_+m[b][1]]),[]]);let $=p.filter(([y])=>y).sort((y,_)=>Math.abs(_[1])-Math.abs(y[1])).slice(0,mc),w=y=>q(y.map(([,_])=>_));return{words:$,rest:w(p)-w($),own:w(m),score:w(p)+w(m)}}};var me=class n{#t;static of(t,e){let s=ue.of(t,e);return s&&new n(t,s,e)}constructor(t,e,{parts:s,facts:o}){let i=(d,f)=>{let p=Number(t.value(d));return p>=1&&p<=f?Math.floor(p):void 0};this.stage=t,this.runner=e,this.parts=s,this.facts=o,this.layer=i("layer",o.heads.length)??1,this.heads=o.heads[this.layer-1];let r=t.value("head")==="mean"&&o.takesMean?"mean":o.usualHead;this.head=this.heads===1?1:i("head",this.heads)??r;let a=t.value("k")==="none"?1/0:i("k",1/0),c=o.hasScores&&(e.network||o.cutsToK);
this.k=c&&a||e.ownK,this.edits=gt.in(t.query),this.trace=e.trace(this.edits,this.k),this.nodes=this.trace.nodes;let l=d=>d.map(f=>this.nodes.places.get(f)).filter(f=>f!==void 0),h=l(t.nodes(o.nodes));this.places=(h.length?h:l(o.nodes)).filter(d=>this.trace.edges.isComplete[d]),this.node=this.places[0],this.hops=i("hops",2)??1,this.showsAll=t.value("all")==="true",this.isHidden=t.value("hide")==="true",this.isEdited=!!e.network&&this.trace!==e.base}get layerPart(){return this.parts.layers?.[this.
layer-1]}get id(){return this.nodes.ids[this.node]}get neighbourhood(){return this.#t??=this.neighbourhoodOf(this.node)}get chosen(){return this.neighbourhood.chosen(this.stage.value("source"))}get words(){return this.edits.wordsOf(this.id,this.nodes.wordsOf(this.node))}get vectors(){let{trace:t,layer:e,node:s,facts:o}=this;if(t.pass)return Fe.fromPass(t,e,s);let i=this.stage.part(this.parts.vectors);return o.network&&i?.id===this.id&&i.layer===e&&o.network?Fe.fromPart(o.network,i,s):void 0}get key(){
let{trace:t,places:e,layer:s,head:o,chosen:i,isHidden:r,hops:a}=this;return[t.key,e,s,o,i?.source,r,a,!!this.facts.before].join()}get before(){let{runner:t,node:e,layer:s,head:o}=this;if(!this.isEdited){let{before:r}=this.facts;return r?.node===this.id&&r.layer===s&&r.head===o?{...r,weights:new Map(r.weights)}:void 0}if(this.nodes.isNew(e)||!t.base.isReady)return;let{all:i}=new Kt(t.base,e,s,o);return{weights:new Map(i.map(({source:r,weight:a})=>[this.nodes.ids[r],a])),likeliest:t.base.likeliest(
e)}}get caption(){let{layer:t,head:e,heads:s,k:o,facts:i}=this,r=s===1?"one head":e==="mean"?`mean of ${s} heads`:`head ${e}`,a=o<1/0&&this.neighbourhood.attention.scores,c=`Layer ${t}, ${r}${a?`, K=${o}`:""}${a&&e==="mean"?" in each":""}`;return i.cutsToK&&!this.trace.outcome?`${c}. The model did not run again, so there is no prediction.`:c}neighbourhoodOf(t,e=this.head){return new Kt(this.trace,t,this.layer,e)}name({source:t},e=60){return t===this.node?"itself":`\u201C${rt(this.nodes.label(t),
e)}\u201D`}changeTo(t){return`${t.change}&${I({node:this.places.map(e=>this.nodes.ids[e])})}`}toggleLink(t){let{node:e,nodes:s,facts:o}=this,i={forward:[t,e],reverse:[e,t],both:[t,e].sort((a,c)=>a-c)},r=this.neighbourhood.all.some(a=>a.source===t)?"cut":"add";return this.changeTo(this.edits.plus(r,...i[o.direction].map(a=>s.ids[a])))}addLink(t){let e=this.nodes.places.get(t),s=!this.neighbourhood.all.some(o=>o.source===e);this.facts.canEditLinks&&s&&this.stage.go(`${this.toggleLink(e)}&${I({source:t})}`)}};var fi=os(void 0);function Is(){return ps(fi)}function Pn(n){lt(n&&!n.isWhole&&n.key,()=>n.complete())}function Pt(n,t){return function({block:s}){let o=H(),i=me.of(o,s),a=i?.places.length&&(!i.layerPart||o.part(i.layerPart))?i.trace:void 0;Pn(a?.isReady?void 0:a);let c=qt(a?.isReady?i:void 0);c&&o.prefetch([c.layer,c.layer-2].map(p=>c.parts.layers?.[p]));let l=gc(c),h=i&&!i.places.length&&!o.host.hasPython,d=`This page does not hold the edges of that ${i?.nodes.noun}.`;Ie("answer",h?d:c&&t?.(c)),
Ie("caption",c&&$c(c,l));let f=a?.isReady?s:{...s,isStale:!0};return c?u`<${fi.Provider} value=${l}><${n} block=${f} subject=${c} /><//>`:u`<div ...${P(f)} />`}}function gc(n){let t=n?.trace.likeliest(n.node).length?n.trace:void 0,e=lt(n?.isEdited&&t?.key,()=>t.accuracy());return!n||!t?NaN:n.isEdited?e:n.facts.accuracy??NaN}function $c({runner:n,trace:t,facts:e},s){if(Number.isNaN(s))return n.name(t);let o=s===void 0?"\u2026":Ht(s,e.valNodes);return`${n.name(t)} \xB7 validation accuracy ${o}`}var[wc,yc]=[12,200],[_c,ui]=[4,64],mi=Pt(bc,vc);function vc(n){let{chosen:t,neighbourhood:e}=n;if(!t)return"No edge leads here, so the sum of the messages is zero.";let s=t.isLoop?"Its self-loop":`The edge from ${n.name(t)}`;if(t.isCut)return`${s} is cut.`;if(!e.kept.length)return"This head is switched off, so it sends nothing.";if(!e.attention.scores)return`${s} weighs ${A(t.weight)}, which follows from the two degrees alone.`;let o=`${s} has the attention score ${A(t.score)}`;return t.isKept?`${o}\
, which the softmax turns into the attention weight ${A(t.weight)}.`:`${o}, too little for the top K, so it weighs 0.`}function bc({block:n,subject:t}){let{stage:e,isHidden:s,vectors:o,nodes:i}=t,r=e.value("list")==="true"&&!s,a=Ns(t),c=d=>d.show(a,Cs(t)),l=u`
    <${It} version=${t.key} draw=${c} />
    <${Yt} descriptions=${[a]} isHidden=${s} />`,h=!o&&!e.host.hasPython&&u`
    <p class="faint">This file holds the numbers only for the ${i.noun} and layer that it opens on.</p>`;return u`
    <div ...${P(n)} onPointerOver=${_s}>
      <${wt} subject=${t} />
      <div class="main">${r?h||o&&u`<${kc} subject=${t} vectors=${o} />`:l}</div>
      <div class="formula">${!r&&h}<${vs} subject=${t} /></div>
    </div>`}function xc({values:n,scale:t}){let e=n.length<=_c;return u`
    <span class=${z({strip:!0,written:e})} title=${n.map(s=>A(s,4)).join(" ")}>
      ${n.slice(0,ui).map(s=>u`
        <i class=${s<0?"minus":""} style=${de(s/t)}>${e&&A(s,2)}</i>`)}
      ${n.length>ui&&"\u2026"}
    </span>`}function kc({subject:n,vectors:t}){let{neighbourhood:e,chosen:s,nodes:o,facts:i,layer:r,showsAll:a}=n,{all:c,total:l,attention:h,notKept:d}=e,f=Number(n.head),p=i.scales?.[r-1]??1,m=c.filter((b,k)=>k<(a?yc:wc)||b===s).flatMap(b=>{let k=t.edge(b.source,f)?.z;return k?{edge:b,z:k,message:k.map(N=>b.weight*N)}:[]}),g=t.steps(f),$=g[0][1].map((b,k)=>b-q(m.map(({message:N})=>N[k]))),w=h.scores?3:2,y=(b,k)=>u`<td class=${b}><${xc} values=${k} scale=${p} /></td>`,_=({edge:b,z:k,message:N})=>{
let T=I({source:o.ids[b.source]});return u`
      <tr class=${z({dropped:!b.isKept,chosen:b===s})} data-go=${T}>
        <${$s} nodes=${o} edge=${b} change=${T} />
        ${h.scores&&u`<td class="number score">${A(b.score)}</td>`}
        <td class="number weight">${b.isKept?A(b.weight):d}</td>
        ${y("z",k)}${y("message",N)}
      </tr>`};return u`
    <div class="body">
      <table class="sums">
        <thead>
          <tr>
            <th>Attends to</th>
            ${h.scores&&u`<th class="number">Score e</th>`}
            <th class="number">Weight α</th><th>Message z</th><th>α z</th>
          </tr>
        </thead>
        <tbody>
          ${m.map(_)}
          ${m.length<c.length&&u`
            <tr class="faint">
              <td colspan=${w-1}><${D} class="" change="all=true">${c.length-m.length} more, together<//></td>
              <td class="number">${A(l-q(m.map(({edge:b})=>b.weight)))}</td>
              <td />
              ${y("message",$)}
            </tr>`}
        </tbody>
        <tfoot>
          ${g.map(([b,k],N)=>u`
            <tr>
              ${N===0&&u`<td class="number total" colspan=${w}>${A(l)}</td>`}
              <td class="number" colspan=${N?w+1:1}>${b}</td>
              ${y("step",k)}
            </tr>`)}
        </tfoot>
      </table>
    </div>
    <p class="legend">${`${i.destinations?.[r-1]} Colours run from \u2212${p} (teal) to ${p} (violet).`}</p>`}function _t(n){let t=Math.min(window.devicePixelRatio,2),[e,s]=[n.offsetWidth,n.offsetHeight],o={width:Math.round(e*t),height:Math.round(s*t)},i=n.getContext("2d");return!i.reset||n.width!==o.width||n.height!==o.height?Object.assign(n,o):i.reset(),i.scale(t,t),Object.assign(i,{width:e,height:s})}function ge(n){let t=getComputedStyle(n),[e,s,o]=["text","ground","attention"].map(a=>t.getPropertyValue(`--${a}`)),i=t.fontFamily;return{size:parseFloat(t.fontSize)*(n.closest(".presenting")?1:.88),text:e,
ground:s,attention:o,font:i,grey:"#8b909a",added:"#e11d48",negative:"#0d9488"}}var Sc={solid:"",dash:"6 3",dot:"2 3",dashdot:"6 2 2 2",longdash:"10 3"},gi="rgba(128, 128, 140, 0.22)";function $i({block:n}){let t=H(),e=W(null),{root:s,drawing:o}=pt((a,c)=>new Rn(a,t,c,n));K(()=>{o.current.draw(n)});let i=n.traces.length>1?n.traces.filter(({name:a})=>a):[],r=()=>se(e.current,"chart","svg");return u`
    <div ...${P(n)} ref=${e}>
      <p class="heading">
        <b>${n.title}</b>
        <span class="legend">
          ${i.map(({name:a,line:c,mode:l})=>u`
            <span>
              <svg viewBox="0 0 26 10" stroke=${c.color} stroke-width="2.5" fill="none">
                ${l.includes("lines")?u`<path d="M0 5h26" stroke-dasharray=${Sc[c.dash]} />`:u`<path d="M13 0l5 5-5 5-5-5z" />`}
              </svg>
              ${a}
            </span>`)}
        </span>
        <button class="unsaved save" aria-label="Save this chart as SVG" onClick=${r}>SVG</button>
      </p>
      <div class="plot"><div ref=${s} /></div>
    </div>`}var Rn=class{isSeen=!1;drawn="";plotly;constructor(t,e,s,o){this.root=t,this.stage=e,this.signal=s,this.block=o;let i=a=>{this.isSeen||=a.some(c=>c.isIntersecting),this.draw()},r=new IntersectionObserver(i,{threshold:.15});r.observe(t.closest(".Chart")),at(t,s,()=>this.draw()),s.addEventListener("abort",()=>{r.disconnect(),this.plotly?.purge(t)})}async draw(t=this.block){if(this.block=t,!this.isSeen||(this.plotly??=await this.stage.plotly(),this.signal.aborted))return;let{root:e,stage:s}=this,
{traces:o}=this.block,i=this.layout(),r=JSON.stringify([o,i]);!i.width||r===this.drawn||(this.drawn=r,await this.plotly.react(e,structuredClone(o),structuredClone(i),{displayModeBar:!1}),e.removeAllListeners?.("plotly_click"),e.on?.("plotly_click",({points:[{customdata:a}]})=>a&&s.go(a)),e.closest(".Chart")?.setAttribute("data-drawn",""))}layout(){let{layout:t}=this.block,e=ge(this.root),s=o=>({fixedrange:!0,automargin:!0,gridcolor:gi,zerolinecolor:gi,...o,title:{standoff:4,...o.title,font:{size:e.
size}}});return{...t,width:this.root.offsetWidth,height:this.root.offsetHeight,showlegend:!1,paper_bgcolor:"rgba(0,0,0,0)",plot_bgcolor:"rgba(0,0,0,0)",margin:{l:4,r:12,t:6,b:4},font:{family:e.font,size:e.size,color:e.text},xaxis:s(t.xaxis),yaxis:s(t.yaxis),shapes:[...t.shapes??[],...this.marker(e.text)]}}marker(t){let{traces:e,layout:s,marker:o}=this.block,i=o&&(this.stage.value(o[0])??o[1]);if(!i)return[];let r=s.xaxis.type==="category"?e[0].x.indexOf(i==="none"?"all":i):Number(i);return r<0?[]:
[{type:"line",x0:r,x1:r,yref:"paper",y0:0,y1:1,line:{color:t,width:1.5}}]}};function wi({block:n}){let t=H(),{neighbourhoods:e,headings:s}=n,o={chosen:t.value("source"),isHidden:t.value("hide")==="true"},i=W(null),r=(a,c)=>a.show(e[c],{...o,key:c===0&&i.current});return u`
    <div ...${P(n)}>
      <div class="compared">
        ${e.map((a,c)=>u`
          <section>
            <div class="heading" dangerouslySetInnerHTML=${{__html:s[c]}} />
            <${It} version=${JSON.stringify([a,o])}
              draw=${l=>r(l,c)} />
          </section>`)}
      </div>
      <div class="key" ref=${i} />
      <${Yt} descriptions=${e} isHidden=${o.isHidden} note="Means over the heads" />
    </div>`}function yi({block:n}){let t=H(),e=t.value("hide")==="true"?void 0:t.value("cell"),s=W(null);K(()=>{for(let r of s.current?.querySelectorAll("[data-cell]")??[])r.setAttribute("aria-pressed",String(r.getAttribute("data-cell")===e))});let o=tt.of(t.part(n.graph)),i=t.part(n.members).cells.find(r=>r.cell===e);return u`
    <div ...${P(n)} ref=${s}>
      <${kt} block=${n.matrix} />
      <div class="members">
        ${i?u`<${Oc} nodes=${o} ...${i} />`:u`<p class="faint unsaved">Click a number to list its ${o.noun}s.</p>`}
      </div>
    </div>`}function Oc({nodes:n,cell:t,count:e,ids:s}){let[o,i]=t.split("-").map(a=>n.classes[Number(a)-1]),r=a=>n.places.has(a)?n.label(n.places.get(a)):a;return u`
    <b>${`${R(e,`test ${n.noun}`)} of ${o}, predicted as ${i}`}</b>
    ${s.length<e&&u`<p class="caption">These are the first ${s.length}.</p>`}
    <div class="list">
      ${s.map(a=>u`<${D} class="" change=${I({node:a,source:"",at:""})}>${r(a)}<//>`)}
    </div>`}function He(n){return n.map(t=>u`<${kt} block=${t} />`)}function Dn({block:n}){return u`<div ...${P(n)}>${He(n.blocks)}</div>`}function _i({block:n}){let t=n.blocks.map((e,s)=>`minmax(0, ${100*(n.shares[s]??1)}fr)`);return u`<div ...${P(n)} style=${{"--shares":t.join(" ")}}>${He(n.blocks)}</div>`}function vi({block:n}){return u`<div ...${P(n)}><h2>${n.title}</h2>${He([n.answer,n.body])}</div>`}function bi({block:n}){let{text:t,tone:e}=n;return u`<div ...${P(n)} data-tone=${e} role=${e==="error"?
"alert":null}>${t||null}</div>`}function xi({block:n}){let{parameter:t,texts:e,value:s}=n;return u`<div ...${P(n)}>${e[H().value(t)??s]??e[s]}</div>`}function ki({block:n}){return u`<div ...${P(n)}>Working it out…</div>`}function Si({block:n}){let t=W(null);return K(()=>{let e=t.current,s=[...e.querySelectorAll("button")].findIndex(i=>i===document.activeElement);e.innerHTML=n.html,e.querySelectorAll("button")[s]?.focus({preventScroll:!0});let o=n.grows?e.querySelectorAll(":scope > table tr").length:
0;e.style.setProperty("--rows",String(o)),e.classList.toggle("spread",o>0)},[n.html,n.grows]),u`
    <div ...${P(n,{fixed:!n.grows})}>
      <div class="body" ref=${t} />
      <p class="caption">${n.sentence}</p>
    </div>`}function Oi({block:n}){let t=H(),{title:e,ask:s,say:o,remark:i,buttons:r,here:a,usual:c}=n,l=t.differences(a).some(h=>!(h in c)||t.value(h)!==c[h]);return u`
    <div ...${P(n)}>
      <div class="words">
        <p class="ask"><b>${e} </b><span dangerouslySetInnerHTML=${{__html:s}} /></p>
        <p class="say" dangerouslySetInnerHTML=${{__html:o}} />
        <p class="remark">${i}</p>
        <p class="remark" hidden=${!l}>
          ${"You have moved the view since, so its numbers may differ. "}
          <button class="plain" onClick=${()=>t.go(a)}>Go back to the step</button>
        </p>
      </div>
      <${kt} block=${r} />
    </div>`}var Mc=9,Ac=95;function Fn(n,{parameter:t,options:e,value:s}){return e.find(([o])=>o===n.value(t))?.[0]??s}function Ps({block:n}){let t=H(),{label:e,parameter:s,options:o,help:i}=n,r=Fn(t,n),a=f=>I({[s]:f}),c=o.filter(([f])=>f===r||t.offered(a(f))!==null),l=o.map(([,f])=>f).join("").length,h=u`
    <select aria-label=${e} value=${r} onChange=${f=>t.go(a(f.target.value))}>
      ${c.map(([f,p])=>u`<option value=${f}>${p}</option>`)}
    </select>`,d=u`
    <div class="segments" role="radiogroup" aria-label=${e}>
      ${c.map(([f,p])=>u`
        <button role="radio" value=${f} aria-checked=${f===r} onClick=${()=>t.go(a(f))}>
          ${p}
        </button>`)}
    </div>`;return u`
    <div ...${P(n)} title=${i} hidden=${!!t.host.reachable&&c.length<2}>
      <span class="label">${e}</span>
      ${n.is_menu||o.length>Mc||l>Ac?h:d}
    </div>`}function Hn(n,t){if("on"in t)return n.offered(t.on)!==null;let{changes:e,action:s,is_pressed:o}=t;return s.length?s[0]==="picture"||n.host.hasPython:!e.length||!!o||n.offered(e[0])!==null}function Mi({block:n}){let t=H(),{label:e,help:s,changes:o,action:i,is_pressed:r,is_primary:a}=n,c=!o.length&&!i.length,l=()=>{if(i.length)return t.act(i);let h=o.findIndex(d=>t.holds(d));t.go(o[(h+1)%o.length])};return u`
    <div ...${P(n)} hidden=${!Hn(t,n)}>
      <button class=${a?"primary":""} title=${s} disabled=${c} aria-pressed=${r} onClick=${l}>
        ${e}${c&&n.isInMenu&&u`<small>${s}</small>`}
      </button>
    </div>`}function Ai({block:n}){let t=H(),{label:e,help:s,on:o,off:i}=n;return u`
    <div ...${P(n)} hidden=${!Hn(t,n)}>
      <button title=${s} aria-pressed=${t.holds(o)} onClick=${()=>t.go(t.holds(o)?i:o)}>${e}</button>
    </div>`}function Ti({block:n}){let t=H(),[e,s]=Z(!1),o=W(null);return K(()=>{let i=new AbortController,{signal:r}=i,a=c=>o.current?.contains(c);return addEventListener("pointerdown",({target:c})=>a(c)||s(!1),{signal:r}),addEventListener("keydown",({key:c})=>c==="Escape"&&s(!1),{signal:r}),()=>i.abort()},[]),u`
    <div ...${P(n)} ref=${o} hidden=${!n.buttons.some(i=>Hn(t,i))}>
      <button class="opener" aria-expanded=${e} onClick=${()=>s(!e)}>${n.label}</button>
      <div class="popup" hidden=${!e} onClick=${()=>s(!1)}>
        ${He(n.buttons.map(i=>({...i,isInMenu:!0})))}
      </div>
    </div>`}function Ei({block:n}){let t=H();return u`
    <div ...${P(n)} role="navigation" aria-label=${n.label}>
      ${n.links.map(({title:e,change:s,is_current:o,lacks:i})=>u`
        <a href=${t.href(t.offered(s)??"")} data-go=${s} title=${i}
          class=${i?"lacking":""} aria-current=${o?"page":null}>${e}</a>`)}
    </div>`}function Li({block:n}){let t=H(),{label:e,progress:s,duration:o,failure:i,stop_help:r}=n,[a,c]=s??[0,o];return u`
    <div ...${P(n)} hidden=${!t.host.hasPython}>
      ${i&&u`<p class="wrong">${i}</p>`}
      <button class=${s?"":"primary"} title=${s?r:""}
        onClick=${()=>t.act([s?"withdraw":"order",e])}>${s?"Stop":e}</button>
      <progress role="progressbar" value=${a} hidden=${!s} />
      <span>${c}</span>
    </div>`}var[$e,oe,We,Wn]=[0,1,2,3],Tc=120,Ni=12,Rs=60,Ds=class{constructor(t,e,s,o,i,r){Object.assign(this,{outline:t,paint:e,theme:s,width:i,height:r,camera:{...o}});let a=t.ids.length<Rs,[c,l]=[i/2-(a?44:8),r/2-(a?30:8)],h=Math.max(Math.min(c,l),1);this.scaleY=h*o.zoom,this.scaleX=this.scaleY,this.radius=Math.min(Math.max(t.radius*h*o.zoom**.75,1),a?17:11),this.x=new Float32Array(t.ids.length),this.y=new Float32Array(t.ids.length),this.inView=[];for(let d=0;d<this.x.length;d++)[this.x[d],this.y[d]]=this.
onScreen(t.xy[2*d],t.xy[2*d+1]),this.sees(this.x[d],this.y[d],-20)&&this.inView.push(d)}onScreen(t,e){let{camera:s}=this;return[this.width/2+(t-s.x)*this.scaleX,this.height/2-(e-s.y)*this.scaleY]}sees(t,e,s=0){return t>=s&&e>=s&&t<=this.width-s&&e<=this.height-s}radiusOf(t){return this.paint.large?.[t]?this.radius*1.5:this.radius}has(t){return this.paint.kind?.[t]!==Wn}edgesInto(t){let{offsets:e}=this.outline,{value:s,kind:o}=this.paint,i=Array.from({length:e[t+1]-e[t]},(r,a)=>e[t]+a).filter(r=>this.
has(r));return!s||i.length<=Ni?i:i.filter(r=>o[r]!==oe).sort((r,a)=>Math.abs(s[a])-Math.abs(s[r])).slice(0,Ni)}nodeAt(t,e){let[s,o]=[-1,Math.max(this.radius+3,8)];for(let i of this.inView){let r=Math.hypot(this.x[i]-t,this.y[i]-e);r<o&&([s,o]=[i,r])}return s}edgeAt(t,e,s){let[o,i]=[-1,9];for(let r of s)if(this.has(r))for(let a=.1;a<.9;a+=.02){let[c,l]=this.along(r,a),h=Math.hypot(c-t,l-e);h<i&&([o,i]=[r,h])}return o}drawEdges(t){let{source:e,target:s}=this.outline,o=new Uint8Array(this.x.length);
for(let a of this.inView)o[a]=1;let i=this.paint.value&&this.inView.length>Tc;if(i&&this.paint.links)return this.drawKept(t);let r=[];for(let a of i?this.paint.strong:e.keys())(o[e[a]]||o[s[a]])&&this.has(a)&&r.push(a);if(!this.paint.value)this.drawLinks(t,r);else if(i)this.drawHalves(t,r);else for(let a of r)this.drawArrow(t,a,o[e[a]]&&o[s[a]]?1:.25)}drawLinks(t,e){let{source:s,target:o,added:i}=this.outline,r=new Set;t.lineWidth=1,t.globalAlpha=Math.min(.7,this.height*.03/Math.sqrt(e.length));
for(let a of e){let c=Math.min(s[a],o[a])*this.x.length+Math.max(s[a],o[a]);this.isHidden(a)||r.has(c)||(r.add(c),this.line(t,a,0,i[a]?this.theme.added:this.theme.grey,i[a]?Math.min(.1*this.camera.zoom,1):1))}t.globalAlpha=1}drawKept(t){let{source:e,target:s}=this.outline,o=Math.min(.6,45/Math.sqrt(e.length));for(let[i,r,a]of[[$e,this.theme.grey,o],[We,this.theme.attention,1.3*o]]){Object.assign(t,{strokeStyle:r,globalAlpha:a,lineWidth:1});for(let c=0;c<e.length;c+=256){t.beginPath();for(let l=c;l<
Math.min(c+256,e.length);l++)this.paint.links[l]!==i||this.isHidden(l)||(t.moveTo(this.x[e[l]],this.y[e[l]]),t.lineTo(this.x[s[l]],this.y[s[l]]));t.stroke()}}t.globalAlpha=1,this.ink=null}drawHalves(t,e){let{value:s,tone:o}=this.paint,{source:i,target:r}=this.outline;for(let a of e){if(this.isHidden(a))continue;let c=Math.hypot(this.x[i[a]]-this.x[r[a]],this.y[i[a]]-this.y[r[a]]);t.globalAlpha=.1+.8*o[a]/255,this.line(t,a,Math.max(1-.14*this.scaleY/c,0),this.colourOf(a),.6+Math.abs(s[a])*Math.min(
2*this.radius,6))}t.globalAlpha=1}isHidden(t){let[e,s]=[this.outline.source[t],this.outline.target[t]];return(this.x[e]-this.x[s])**2+(this.y[e]-this.y[s])**2<(2*this.radius+1.5)**2}line(t,e,s,o,i){let[r,a]=[this.outline.source[e],this.outline.target[e]];this.ink!==o&&(t.strokeStyle=this.ink=o),t.lineWidth=i,t.beginPath(),t.moveTo(this.x[r]+(this.x[a]-this.x[r])*s,this.y[r]+(this.y[a]-this.y[r])*s),t.lineTo(this.x[a],this.y[a]),t.stroke()}colourOf(t){let{theme:e,paint:s}=this;return s.kind?[e.attention,
e.grey,e.negative][s.kind[t]]:e.text}along(t,e){let[s,o]=[this.outline.source[t],this.outline.target[t]],[i,r,a]=[this.x[o],this.y[o],this.radiusOf(o)];if(s===o){let[g,$]=[a*.8+3,Math.PI*(.72+1.56*e)];return[i+g*Math.cos($),r-a-g*.7+g*Math.sin($)]}let[c,l]=[i-this.x[s],r-this.y[s]],h=Math.hypot(c,l)||1,[d,f]=[this.radiusOf(s)/h,1-(a+3)/h],p=d+Math.max(f-d,0)*e,m=.16*p*(1-p);return[this.x[s]+c*p+l*m,this.y[s]+l*p-c*m]}drawArrow(t,e,s){let{value:o,tone:i,kind:r}=this.paint,a=r?.[e]===oe,c=Math.min(
3+this.radius*1.1,15)*s,l=o&&!a?.7+Math.min(Math.abs(o[e]),1.5)*c:1.2;t.globalAlpha=s*(i&&!a?.3+.7*i[e]/255:.55),t.strokeStyle=t.fillStyle=this.colourOf(e),t.lineWidth=l,t.setLineDash(a?[4,4]:[]),this.ink=null;let h=this.along(e,1),d=a?Math.min(this.radius,5):Math.min(this.radius+1,6)+l*1.2,f=[];for(let w=0;w<=24;w++){let y=this.along(e,w/24);if(w>8&&Math.hypot(y[0]-h[0],y[1]-h[1])<d)break;f.push(y)}let p=f.at(-1),m=Math.hypot(p[0]-h[0],p[1]-h[1])||1,[g,$]=[(p[0]-h[0])/m*d,(p[1]-h[1])/m*d];t.beginPath();
for(let w of f)t.lineTo(...w);t.lineTo(h[0]+g,h[1]+$),t.stroke(),t.beginPath(),t.moveTo(...h);for(let w of[-.62,.62])t.lineTo(h[0]+g+w*$,h[1]+$-w*g);t.fill(),t.setLineDash([]),this.outline.added[e]&&this.drawCross(t,...this.along(e,.18)),t.globalAlpha=1}drawCross(t,e,s){let o=Math.min(this.radius*.5+1,5);Object.assign(t,{strokeStyle:this.theme.added,lineWidth:2,globalAlpha:1}),t.beginPath();for(let i of[-o,o])t.moveTo(e-o,s-i),t.lineTo(e+o,s+i);t.stroke()}drawNodes(t,e,s=0){let{colour:o,palette:i,
square:r,large:a}=this.paint,c=-1,l=a?e.toSorted((h,d)=>a[h]-a[d]):e;for(let h of l){o[h]!==c&&(t.fillStyle=i[c=o[h]]);let d=Math.max(this.radiusOf(h),s);r?.[h]||d<1.3?t.fillRect(this.x[h]-d*.87,this.y[h]-d*.87,d*1.74,d*1.74):(t.beginPath(),t.arc(this.x[h],this.y[h],d,0,2*Math.PI),t.fill())}}drawRing(t,e,s,o){for(let[i,r]of[[this.theme.ground,6],[this.theme.text,2.5]])Object.assign(t,{strokeStyle:i,lineWidth:r}),t.beginPath(),t.arc(e,s,o,0,2*Math.PI),t.stroke()}drawFocus(t,e){let s=this.edgesInto(
e);for(let o of s)this.drawArrow(t,o,1);this.drawNodes(t,[...s.map(o=>this.outline.source[o]),e],3.5)}drawLabels(t,e){let{outline:s,paint:o}=this,i=[],r=(d,f,p,m,g)=>{t.font=`${m} ${this.theme.size}px ${this.theme.font}`;let $=t.measureText(d).width/2+2;f=Math.min(Math.max(f,$),this.width-$),!i.some(([w,y,_])=>Math.abs(w-f)<$+_&&Math.abs(y-p)<15)&&(i.push([f,p,$]),Object.assign(t,{strokeStyle:this.theme.ground,fillStyle:g,lineWidth:6}),t.strokeText(d,f,p),t.fillText(d,f,p))},a=(d,f)=>{let p=s.name(
d),m=this.y[d]+Math.max(this.radiusOf(d),3)+(e.includes(d)?16:10);this.sees(this.x[d],m)&&r(p.length>22?`${p.slice(0,21)}\u2026`:p,this.x[d],m,f,this.theme.text)};Object.assign(t,{textAlign:"center",textBaseline:"middle",lineJoin:"round"});for(let d of e)a(d,700);if(!(this.inView.length<=Rs))return;let h=(o.value&&e.length?this.edgesInto(e[0]):[]).filter(d=>o.kind[d]!==oe).sort((d,f)=>Math.abs(o.value[f])-Math.abs(o.value[d])).slice(0,12);for(let d of h){let f=s.source[d]===s.target[d],[p,m]=this.
along(d,f?.5:.4);r(A(o.value[d]),p,m-(f?12:0),700,this.colourOf(d))}for(let d of[...h.map(f=>s.source[f]),...this.inView])e.includes(d)||a(d,400)}};var Ec=120,Lc=4,Ke={cameras:new Map,bell:new EventTarget},we=class{constructor(t,e,s,o){Object.assign(this,{root:t,onPick:s,onLink:o}),this.stage=S("div",t,{className:"stage",tabIndex:0,role:"img"}),this.sheet=S("div",this.stage,{className:"sheet"}),this.base=S("div",this.sheet,{className:"sheet"}),[this.edges,this.nodes]=[S("canvas",this.base),S("canvas",this.base)],this.overlay=S("canvas",this.sheet),this.sheet.paintOn=r=>this.paintOn(r),this.tooltip=S("div",this.stage,{className:"tooltip unsa\
ved",hidden:!0}),this.sample=S("div",this.stage,{className:"sample"}),this.legend=S("div",t,{className:"legend"});let i=S("div",t,{className:"tools unsaved"});for(let[r,a,c]of[["+","Zoom in",()=>this.zoom(1.6)],["\u2212","Zoom out",()=>this.zoom(1/1.6)],["\u2922","Show everything",()=>this.move({x:0,y:0,zoom:1})],["PNG","Save as PNG",()=>se(t,"graph","png")],["SVG","Save as SVG",()=>se(t,"graph","svg")]])S("button",i,{textContent:r,title:a,ariaLabel:a,onclick:c});Object.assign(this,{hovered:-1,fingers:new Map}),
this.listen(e)}update(t,e,s){let o=ge(this.root),i=JSON.stringify([t.digest,e.digest,o]),r=JSON.stringify(s),a=i!==this.look;this.stage.ariaLabel=t.label,Object.assign(this,{theme:o,look:i,outline:t,paint:e,selected:s}),Ke.cameras.has(t.key)||Ke.cameras.set(t.key,{x:0,y:0,zoom:1}),this.camera=Ke.cameras.get(t.key),a?(this.hovered=-1,this.tooltip.hidden=!0,this.sample.textContent=this.outline.sample,this.writeLegend(),this.draw()):this.drawOverlay(),this.picked&&r!==this.picked&&this.reveal(),this.
picked=r}writeLegend(){let t=JSON.stringify(this.paint.legend);if(t!==this.keys){this.keys=t,this.legend.replaceChildren();for(let{label:e,colour:s,mark:o}of this.paint.legend){let i=S("span",this.legend);S("i",i,{className:o??"dot",textContent:o==="added"?"\u2715":""}).style.background=s??"",i.append(e)}}}draw(){if(!this.outline||!this.base.offsetWidth)return;this.sheet.style.transform="";let t=_t(this.edges);this.painter=new Ds(this.outline,this.paint,this.theme,this.camera,t.width,t.height),this.
painter.drawEdges(t);let e=[this.outline.ids.length,Object.values(this.camera),t.width,t.height,this.paint.nodesDigest].join();e!==this.nodesDrawn&&this.painter.drawNodes(_t(this.nodes),this.painter.inView),this.nodesDrawn=e,this.drawOverlay(),this.root.dataset.drawn=this.outline.ids.length}drawOverlay(){let{painter:t,hovered:e}=this;t&&(this.base.style.opacity=e>=0?.35:1,this.drawSelection(_t(this.overlay),e))}paintOn(t){let{painter:e}=this;e&&(e.ink=null,e.drawEdges(t),e.drawNodes(t,e.inView),
this.drawSelection(t,-1))}drawSelection(t,e){let{painter:s}=this,o=this.selected.map(({place:i})=>i).filter(i=>i>=0);for(let i of new Set([...o,e]))i>=0&&s.drawFocus(t,i);for(let{place:i,x:r,y:a}of this.selected){let c=i<0?4:Math.max(s.radiusOf(i),3.5);s.drawRing(t,...s.onScreen(r,a),c+4)}s.drawLabels(t,o)}reveal(){let[t]=this.selected;t&&this.painter&&!this.painter.sees(...this.painter.onScreen(t.x,t.y))&&this.move({x:t.x,y:t.y})}move(t){Object.assign(this.camera,t),Ke.bell.dispatchEvent(new Event(
"camera"))}zoom(t,e=this.painter.width/2,s=this.painter.height/2){let{camera:o,painter:i}=this,r=Math.min(Math.max(o.zoom*t,.7),200),a=i.camera.zoom*(1/o.zoom-1/r);this.move({zoom:r,x:o.x+(e-i.width/2)/i.scaleX*a,y:o.y-(s-i.height/2)/i.scaleY*a})}pan(t,e){let{camera:s,painter:o}=this,i=o.camera.zoom/s.zoom;this.move({x:s.x-t*i/o.scaleX,y:s.y+e*i/o.scaleY})}slide(){let{camera:t,painter:e}=this;if(!e||["x","y","zoom"].every(r=>t[r]===e.camera[r]))return;let s=t.zoom/e.camera.zoom,o=(e.camera.x-t.x)*
e.scaleX*s,i=(t.y-e.camera.y)*e.scaleY*s;this.sheet.style.transform=`translate(${o}px, ${i}px) scale(${s})`,this.tooltip.hidden=!0,clearTimeout(this.settling),this.settling=setTimeout(()=>this.draw(),Ec)}hover(t,e){let{outline:s,painter:o}=this,i=this.sheet.style.transform?-1:o.nodeAt(t,e),r=i<0?this.edgeAt(t,e):-1;this.stage.style.cursor=i>=0||r>=0?"pointer":"",this.tooltip.hidden=i<0&&r<0,this.tooltip.replaceChildren();let{name:a}=s;if(i>=0){S("b",this.tooltip,{textContent:a(i)});for(let{label:h,
text:d}of this.paint.facts)S("div",this.tooltip,{textContent:`${h}: ${d(i)}`})}else if(r>=0){let h=this.paint.kind[r]===oe?"dropped":A(this.paint.value[r]);this.tooltip.textContent=`${a(s.source[r])} \u2192 ${a(s.target[r])}: ${h}`}let[c,l]=[t>o.width/2,e>o.height/2];this.tooltip.style.transform=`translate(${t+(c?-14:14)}px, ${e+(l?-10:10)}px) translate(${-100*c}%, ${-100*l}%)`,i!==this.hovered&&(this.hovered=i,this.drawOverlay())}edgeAt(t,e){let{painter:s}=this;return!this.paint.value||s.inView.
length>Rs?-1:s.edgeAt(t,e,s.inView.flatMap(o=>s.edgesInto(o)))}click(t,e,s){this.sheet.style.transform&&this.draw();let{ids:o,source:i,target:r}=this.outline,a=this.painter.nodeAt(t,e),c=a<0?this.edgeAt(t,e):-1;c>=0&&this.onPick({node:o[r[c]],source:o[i[c]]}),a>=0&&this.onPick({node:o[a],extend:s})}drawThread(t,e){let s=_t(this.overlay);this.drawSelection(s,-1),Object.assign(s,{strokeStyle:this.theme.attention,lineWidth:3}),s.beginPath(),s.moveTo(...this.painter.onScreen(this.selected[0].x,this.
selected[0].y)),s.lineTo(t,e),s.stroke()}link(t,e){let s=this.painter.nodeAt(t,e);this.drawOverlay(),s>=0&&this.onLink(this.outline.ids[s])}listen(t){let{stage:e,fingers:s}=this,o=(i,r)=>{e.addEventListener(i,a=>{let c=e.getBoundingClientRect();this.painter&&r(a,a.clientX-c.left,a.clientY-c.top)},{signal:t,passive:!1})};Ke.bell.addEventListener("camera",()=>this.slide(),{signal:t}),o("wheel",(i,r,a)=>{i.preventDefault(),this.zoom(Math.exp(-i.deltaY*(i.deltaMode?.05:.002)),r,a)}),o("pointerdown",
(i,r,a)=>{i.button===0&&(e.setPointerCapture(i.pointerId),s.set(i.pointerId,[r,a]),this.dragged=s.size>1,this.isLinking=!!this.onLink&&!this.dragged&&this.painter.nodeAt(r,a)===this.selected[0]?.place)}),o("pointermove",(i,r,a)=>{let c=s.get(i.pointerId);if(!c)return this.hover(r,a);if(this.dragged||=Math.hypot(r-c[0],a-c[1])>Lc,!this.dragged)return;if(this.isLinking)return this.drawThread(r,a);let l=[...s.values()].find(d=>d!==c),h=(d,f)=>Math.hypot(d-l[0],f-l[1])+1;l?this.zoom(h(r,a)/h(...c),...l):
this.pan(r-c[0],a-c[1]),s.set(i.pointerId,[r,a])}),o("pointerup",(i,r,a)=>{s.delete(i.pointerId)&&!this.dragged?this.click(r,a,i.shiftKey):this.isLinking&&this.link(r,a),this.isLinking=!1}),o("pointercancel",i=>s.delete(i.pointerId)),o("pointerleave",()=>this.hover(-99,-99)),o("keydown",i=>{let r={ArrowLeft:[40,0],ArrowRight:[-40,0],ArrowUp:[0,40],ArrowDown:[0,-40]}[i.key],a={"+":1.3,"=":1.3,"-":1/1.3}[i.key];i.ctrlKey||i.metaKey||!(r||a)||(i.preventDefault(),r?this.pan(...r):this.zoom(a))})}};var Nc=6,Ci=300,[Kn,Cc]=[1.25,3],Ic=["#8b93a355","#8b5cf6","#0d9488"];function Pi(n,t,e,s,o){let i=new Int32Array(256);for(let h=0;h<s.length;h++)i[s[h]]++;let[r,a]=[255,i[255]];for(;r>1&&a+i[r-1]<=Ci;)a+=i[--r];let c=[],l=Math.ceil(a/Ci);for(let h=0,d=0;h<s.length;h++)s[h]>=r&&d++%l===0&&c.push(h);return{digest:n,value:t,kind:e,tone:s,strong:c,legend:o}}function Ri({neighbourhood:{attention:n,head:t},trace:e}){let s=Array.from(e.edges.source,(o,i)=>yt(n,i,t));return{weights:Float32Array.from(s,
({weight:o})=>o),kept:Uint8Array.from(s,({isKept:o})=>o)}}function Di(n,t,{edges:e,nodes:{labels:s}}){let o=c=>Math.min(s[e.source[c]],s[e.target[c]])>=0&&s[e.source[c]]!==s[e.target[c]],i=t.kept.map((c,l)=>c?o(l)?We:$e:Wn),r=c=>i.filter((l,h)=>l===c&&e.source[h]!==e.target[h]).length.toLocaleString("en-US"),a=[{label:`${r($e)} kept within a class`,mark:"thin"},{label:`${r(We)} kept between classes`,mark:"across"}];return{...Bn(n,t,e),links:i,legend:a}}function Bn(n,{weights:t,kept:e},s){let o=$t(
s),[i,r]=[new Uint8ClampedArray(t.length),new Uint8Array(t.length)],{source:a,target:c}=s,l=255/Math.log(Cc/Kn);for(let h=0;h<t.length;h++){let d=t[h]*(o[c[h]+1]-o[c[h]]);d>Kn&&a[h]!==c[h]&&(i[h]=l*Math.log(d/Kn)),r[h]=e[h]?$e:oe}return Pi(n,t,r,i,[{label:"furthest above a uniform weight",mark:"edge"}])}function Fi(n,{values:t,names:e}){let s=Uint8Array.from(t,r=>r<0?We:$e),o=e.map((r,a)=>({label:r,mark:["edge","negative"][a]})),i=Uint8ClampedArray.from(t,r=>255*(4*Math.abs(r)-.05));return Pi(n,
t,s,i,o)}var Rt=class{constructor(t,e,s,o,i){let r=({node:a,source:c="",extend:l})=>{let h=l?o().filter(f=>f!==a):[],d=l&&h.length&&o().includes(a);e.go(I({node:d?h:[a,...h].slice(0,Nc),source:c}))};this.stage=e,t.view=this.scene=new we(t,s,r,i),at(this.scene.stage,s,()=>this.scene.draw())}show(t,e,{colour:s,marks:o,ink:i}){let[r,a,c]=[tt.of(this.stage.part(t.graph)),this.stage.part(t.edges),this.stage.part(t.outcome)],l=this.lookOf([t.graph,t.outcome,s,o].join(),()=>Ii(r,c,s,this.stage.part(o)));
this.draw(r,a,t.graph+t.edges,e,l,i)}showTrace(t,e,{colour:s,ink:o}){let{nodes:i,edges:r,split:a,key:c,isWhole:l}=t,h=this.lookOf([c,l,s].join(),()=>{let d=l&&t.likeliest(0).length?i.ids.map((f,p)=>t.likeliest(p)[0][0]):null;return Ii(i,d&&{split:a,width:1,likeliest:d},s)});this.draw(i,r,c,e,h,o)}showShades(t,e,{cosines:s,digest:o,...i}){let r={source:[],target:[],added:[],isComplete:new Uint8Array(t.ids.length).fill(1)},a=[{label:"Class",text:c=>t.className(c)},{label:"Cosine",text:c=>A(s[c],2)}];
this.draw(t,r,t.key,[t.ids[e]],{...i,facts:a,legend:[],nodesDigest:o,isBold:!0})}lookOf(t,e){return t!==this.look?.nodesDigest&&(this.look={nodesDigest:t,...e()}),this.look}draw(t,e,s,o,i,r){let{ids:a,xy:c,key:l,total:h,noun:d,title:f}=this.nodes=t;if(!c)return;let p={...e,ids:a,xy:c,key:l,offsets:$t(e),digest:s,name:w=>t.label(w),label:`Map of ${f}`,radius:Math.min((i.isBold?.8:.5)/Math.sqrt(a.length),.06),sample:a.length<h||e.isComplete.includes(0)?`${a.length.toLocaleString("en-US")} of ${h.toLocaleString(
"en-US")} ${d}s${e.source.length?", and only nearby edges":""}`:""},m=[...i.legend,...r?.legend??[]];e.added.includes(ot)&&m.push({label:"false link",mark:"added"});let g=o.map(w=>t.places.get(w)).filter(w=>w!==void 0),$={...i,...r,legend:m,digest:i.nodesDigest+r?.digest};this.scene.update(p,$,g.map(w=>({place:w,x:c[2*w],y:c[2*w+1]})))}pointOf(t,e){let[s,o]=[this.scene.painter,this.nodes?.places.get(t)];if(!s||o===void 0)return;let[i,r]=[this.scene.stage.getBoundingClientRect(),e.getBoundingClientRect()];
return{x:s.x[o]+i.left-r.left,y:s.y[o]+i.top-r.top}}},Fs=class{constructor(t,e){this.root=t,[this.canvas,this.ring]=[S("canvas",this.root),S("i",this.root)],at(t,e,()=>this.draw())}show(t,e){let s=t.key!==this.nodes?.key;this.nodes=t,s&&this.draw(),Object.assign(this.ring.style,{left:`${50+47*t.xy[2*e]}%`,top:`${50-47*t.xy[2*e+1]}%`})}draw(){if(!this.nodes||!this.canvas.offsetWidth)return;let{xy:t,ids:e}=this.nodes,s=_t(this.canvas),o=Math.min(Math.max(s.width/Math.sqrt(e.length)/1.5,1),5);for(let i=0;i<
e.length;i+=Math.ceil(e.length/3e3))s.fillStyle=this.nodes.colour(i),s.fillRect(s.width*(.5+.47*t[2*i])-o/2,s.height*(.5-.47*t[2*i+1])-o/2,o,o)}};function Ii(n,t,e,s){let o=[...n.classes,"unlabelled"],i=Int32Array.from(n.labels,l=>l<0?n.classes.length:l),r={colour:i,palette:n.palette,facts:[{label:"True class",text:l=>o[i[l]]}]},a=o;if(t?.width){let l=i.map((h,d)=>t.likeliest[d*t.width]);if(r.facts.push({label:"Predicted",text:h=>o[l[h]]},{label:"Split",text:h=>["none","train","val","test"][t.split[h]??
0]}),r.square=t.split.map(h=>h===Et),e==="prediction"&&(r.colour=l),e==="error"){let h=i.map((d,f)=>n.labels[f]<0?2:d!==l[f]);Object.assign(r,{colour:h,palette:["#a9c6dd","#d55e00","#9aa0aa"],large:h.map(d=>d===1)}),a=["right","wrong","unlabelled"]}}if(s){let{group:l}=s;Object.assign(r,{colour:l,palette:Ic,large:l.map(h=>h>0),square:l.map(h=>h===2)}),a=["the rest",...s.names]}let c=new Set(r.colour);return r.legend=a.map((l,h)=>({label:l,colour:r.palette[h],mark:s&&h===2?"square":void 0})).filter(
(l,h)=>c.has(h)),!s&&r.square?.includes(1)&&r.legend.push({label:`training ${n.noun}`,mark:"square"}),r}function Hs(...n){let t=0;for(let e of n)t=t+e+2654435769>>>0,t=Math.imul(t^t>>>16,2246822507),t=Math.imul(t^t>>>13,3266489909),t=(t^t>>>16)>>>0;return t/2**32}function Bt(n){return Number(n.value("draw"))>>>0}var Hi="page=compare&view=ladder&random=&at=";function Un({stage:n,facts:t,neighbourhood:e}){return!!(n.value("random")==="true"&&n.value("map")!=="true"&&n.value("list")!=="true"&&t.dropout&&e.attention.scores&&e.kept.length)}var Wi=({facts:n})=>n.dropout;function Ki(n){let{stage:t,node:e,layer:s,head:o,heads:i,trace:r}=n,[{rate:a},c]=[Wi(n),n.neighbourhoodOf(e)],l=o==="mean"?U(i,1):[o];for(let d of c.all)Object.assign(d,{weight:0,isKept:!1});for(let d of l.filter(f=>!r.droppedHeads.has(`${s},${f}`))){
let f=c.all.map(({row:g})=>c.attention.scores[g*i+d-1]),p=f.reduce((g,$)=>Math.max(g,$)),m=q(f.map(g=>Math.exp(g-p)));c.all.forEach((g,$)=>{Hs(e,Bt(t),s,d,g.source)<a||(g.weight+=Math.exp(f[$]-p)/m/(1-a)/l.length,g.isKept=!0)})}let h=c.all.filter(d=>d.isKept);return Object.assign(c,{kept:h,total:q(h.map(d=>d.weight))})}function Bi(n){let{all:t,kept:e}=n.neighbourhood,[s,o]=[e,Ki(n).kept].map(({length:r})=>r.toLocaleString("en-US")),i=n.head==="mean"?" in at least one head":"";return`Of its ${R(t.
length,"edge")}, top-K keeps ${s} by score${i}, and this draw of dropout keeps ${o} by chance. Only top-K acts in evaluation.`}function Ui({block:n,subject:t}){let{stage:e,k:s,isHidden:o,facts:i}=t,{rate:r,isUsed:a}=Wi(t),c=[t.neighbourhood,Ki(t)].map(m=>m.describe(1)),[l,h]=["This run was trained with it.","This run was trained without it."],d=[{title:s<1/0?`Top-K: the best ${s}`:"Top-K: K is \u201Call\u201D, so nothing is dropped",when:"Acts in training and in evaluation.",how:"The same scores\
 always keep the same edges.",use:i.trainedK?`This run was trained with K=${i.trainedK}.`:h},{title:`Attention dropout: a random ${B(r,0)} go`,when:"Acts only in training.",how:`Each step draws again, and multiplies the kept weights by ${A(1/(1-r),2)}.`,use:a?l:h}],f=W(null),p=(m,g)=>m.show(c[g],{isHidden:o,key:g===0&&f.current});return u`
    <div ...${P({...n,kind:"Comparison"},{"beside-dropout":!0})}>
      <div class="about">
        <${wt} subject=${t} withPrediction=${!1} />
        <${D} class="plain unsaved" change=${Hi} hidden=${e.offered(Hi)===null}>Does top-K raise accuracy?<//>
      </div>
      <div class="compared">
        ${d.map(({title:m,when:g,how:$,use:w},y)=>u`
          <section>
            <div class="heading">
              <b class="model">${m}</b>
              ${y===1&&u`<${D} class="act unsaved" change="draw=${Bt(e)+1}">Draw again<//>`}
              <span><b>${g}</b> ${$} <span class="faint">${i.wasTrainedHere&&w}</span></span>
            </div>
            <${It} version="${t.key} ${Bt(e)} ${r}"
              draw=${_=>p(_,y)} />
          </section>`)}
      </div>
      <div class="key" ref=${f} />
      <${Yt} descriptions=${c} isHidden=${o} dropped="dropped" note=${t.caption} />
    </div>`}var[zn,Pc,Rc]=[12,5,200];function zi({subject:n}){let{places:t,nodes:e}=n,s=t.length===1;return u`
    <div class=${z({fans:!0,several:!s})}>
      ${t.map(o=>u`
        <section>
          ${!s&&u`<b class="title">${e.label(o)}</b>`}
          <${Fc} subject=${n} neighbourhood=${s?n.neighbourhood:n.neighbourhoodOf(o)} />
        </section>`)}
    </div>`}function Dc(n){let t=1;for(;t/2>=Math.max(n[0].weight,2/n.length);)t/=2;return t}function Fc({subject:n,neighbourhood:t}){let{nodes:e,showsAll:s,isHidden:o,head:i}=n,{all:r,node:a,uniform:c,root:l}=t;if(!r.length)return null;let h=n.places.length===1,d=h?n.chosen:void 0,f=s?Rc:h?zn:Pc,m=r.length<=Math.min(f,zn)+1?t.inStillOrder(r):r.filter((k,N)=>N<f||k===d),g=r.filter(k=>!m.includes(k)),$=g.some(k=>k.isKept),w=Dc(r),y=i!=="mean"&&!!t.attention.scores&&!o,_=(k,N)=>o?"?":N?A(k):t.notKept,
b=k=>{let{source:N,weight:T,isKept:L,isLoop:F,origin:v}=k,[O,x,M]=[e.ids[N],e.label(N),u`<${Y} colour=${e.colour(N)} />`],C=o?{}:{dropped:!L,chosen:k===d},G=u`
      <${D} class="visit" change=${I({node:O,source:""})} aria-label="Go to ${x}"
        title="Go to this ${e.noun}">${M}<//>`;return u`
      <div class=${z({edge:!0,...C})} data-id=${O} data-go=${I({source:O})}>
        ${F?u`<span class="visit">${M}</span>`:G}
        <button class="source" title="${x} (${e.className(N)})">
          ${v===ot&&u`<small class="added">✕ false </small>`}${F?"Itself":x}
        </button>
        <small class="faint relation">${e.relation(N,a)}</small>
        ${y&&u`<span class="score faint">${A(k.score,2)}</span>`}
        <span class="weight">${_(T,L)}</span>
        <span class="track">
          <i class="bar" style=${{width:`${o?0:Math.min(100*T/w,100)}%`}} />
          <i class="tick" style=${{left:`${100*c/w}%`}} />
        </span>
      </div>`};return u`
    <div class="fan">
      <p class="fan-heading faint">
        <span class="source">Attends to</span>
        ${y&&u`<span class="score">score e</span>`}
        <span class="weight">weight α</span>
        <span class="scale" title="Bars end at ${A(w)}"><i class="tick" /> uniform ${A(c)}</span>
      </p>
      ${m.map(b)}
      ${g.length>0&&u`
        <div class="edge rest">
          <${D} class="source" change="all=true">${R(g.length,"more edge")}${$&&", together"}<//>
          <span class="weight">${_(q(g.map(k=>k.weight)),$)}</span>
          <span class="scale" />
        </div>`}
      ${l!==null&&u`
        <div class="rest root">
          <span class="source">Root path's share of the output</span>
          <span class="weight">${o?"?":B(l,0)}</span>
          <span class="scale" />
        </div>`}
    </div>
    ${s&&r.length>zn+1&&u`<${D} class="plain unsaved" change="all=">Show only the strongest<//>`}`}var Hc=2,Wc=.005,Kc=.25;function Gi({subject:n}){let{chosen:t,nodes:e,facts:s,neighbourhood:o,edits:i}=n;if(!t)return u`<p class="faint">There is no edge to explain.</p>`;let{all:r,kept:a,attention:c}=o,{source:l,isKept:h,isCut:d,isLoop:f}=t;return u`
    <b class="title">${Bc(n,t)}</b>
    ${!h&&!d&&a.length>0&&u`<p>Its attention score is not among the K best.</p>`}
    ${r.length===1&&h&&c.scores&&u`
      <p>It is the only edge, so the softmax gives it 1 whatever its score.</p>`}
    ${!d&&u`<${Uc} subject=${n} edge=${t} />`}
    <p class="actions unsaved">
      ${s.canEditLinks&&!i.isFull&&u`<${D} change=${n.toggleLink(l)}>${d?"Restore it":"Cut it"}<//>`}
      ${!f&&u`<${D} change=${I({node:e.ids[l],source:""})}>Go to that ${e.noun}<//>`}
    </p>`}function Bc(n,t){let e=n.name(t,70);return t.isCut?`The edge from ${e} is cut.`:t.isKept?`Why ${A(t.weight)} for ${e}?`:n.neighbourhood.isOff?`The edge from ${e} weighs 0, since its head is switched off.`:`Why is ${e} dropped?`}function Uc({subject:n,edge:t}){let{facts:e,layer:s,head:o,heads:i,nodes:r,stage:a,neighbourhood:c}=n,l=(m,g)=>u`<p class="reason">${m} ${g}</p>`;if(e.whyNoSplit)return l(e.whyNoSplit);if(s>1)return l(`Layer ${s} scores mixtures of many ${r.noun}s' ${r.featureNoun}\
, so only in layer 1 can a score be split among them.`,u`<${D} class="plain" change="layer=1">Show layer 1<//>`);let h=e.network?.score_clip??1/0;if((o==="mean"?U(i):[o-1]).map(m=>c.attention.scores[t.row*i+m]).some(m=>Math.abs(m)>=Math.fround(h)))return l(`This edge's score was clipped at \xB1${h}, so its features no longer add up to it.`);let{vectors:f}=n;if(!f&&a.host.hasPython)return u`<p class="faint" aria-busy="true">Working it out…</p>`;let p=f?.split(t,o);return p?u`<${zc} subject=${n} ...${p} />`:
l(`This page does not hold the ${r.featureNoun} behind this edge.`)}function zc({subject:n,words:t,rest:e,own:s,score:o}){let{nodes:i}=n,r=(d,f)=>{let p=t.filter(([,m])=>f*m>=Wc).sort((m,g)=>f*(g[1]-m[1]));return p.length?`${d} most by ${us(p.slice(0,Hc).map(([m])=>`\u201C${m}\u201D`))}`:""},a=[r("raised",1),r("lowered",-1)].filter(Boolean),c=Math.max(Kc,...t.map(([,d])=>Math.abs(d))),l=new Set(i.hasWords?n.words:[]),h=`its other ${i.featureNoun} (${mt(e,2)}) and the target's own (${mt(s,2)})`;return u`
    <p class="reason">
      ${a.length?`Its attention score was ${a.join(", and ")}.`:`None of its named ${i.featureNoun} moved the attention score much.`}
    </p>
    <div class="shares">
      ${t.toSorted((d,f)=>f[1]-d[1]).map(([d,f])=>u`
        <span class=${z({word:!0,shared:l.has(d)})} title=${d}>${d}</span>
        <${he} share=${f} largest=${c} text=${mt(f,2)} />`)}
    </div>
    <p class="faint sum">
      With ${h}, the score is ${A(o,2)}.
      ${t.some(([d])=>l.has(d))&&` Both ${i.noun}s have the words in bold.`}
    </p>`}function*Gc({trace:n,facts:t}){yield*n.complete();let{edges:e,nodes:s,split:o}=n,i=h=>[...n.droppedHeads].filter(d=>d.startsWith(`${h},`)).length,r=t.heads.map((h,d)=>({...n.attention(d+1,0),headsOn:h-i(d+1)})),a=h=>[Et,Xt].includes(o[h])?s.labels[h]:-1,c={kept:0,within:0,across:0,added:0,addedKept:0},l=new Set;for(let h=0;h<e.source.length;h++){let[d,f]=[0,0];for(let $ of r){f+=$.headsOn*($.present?.[h]??1);for(let w=0;w<$.heads;w++)d+=$.kept[h*$.heads+w]}let[p,m,g]=[d/Math.max(f,1),e.source[h],
e.target[h]];c.kept+=p,p<1&&l.add(g),m!==g&&Math.min(a(m),a(g))>=0&&(c[a(m)===a(g)?"within":"across"]+=p),e.added[h]===ot&&([c.added,c.addedKept]=[c.added+1,c.addedKept+p]),h%4096===0&&(yield)}return{edges_kept:c.kept/e.source.length,nodes_affected:l.size/s.ids.length,within_class:c.within/(c.within+c.across),added_removed:1-c.addedKept/c.added}}function Vi({subject:n}){let{facts:t,trace:e,runner:s,parts:o,stage:i,nodes:r,isEdited:a}=n,c=!t.effect&&(o.layers??[]).map(w=>i.part(w)).every(Boolean),
l=lt(c&&e.key,()=>Gc(n))??t.effect,[h,d]=[Is(),n.k<1/0?n.k:"all"],f=qt(l&&h!==void 0?{...l,accuracy:h,k:d}:void 0);if(!f)return null;let p=[[f.edges_kept,"edges kept"],[f.nodes_affected,`${r.noun}s that lose any`],[f.within_class,"kept edges within a class"],[f.added_removed,"false links dropped"],[f.accuracy,"validation accuracy",Ht(f.accuracy,t.valNodes)]],m=t.trainedK??"all",g=a&&s.isAsTrained?t.accuracy:t.before?.accuracy,$=typeof g=="number"?`, which gives ${Ht(g,t.valNodes)}`:"";return u`
    <b class="title">The whole graph at K=${f.k}</b>
    <table class="facts">
      ${p.map(([w,y,_=B(w)])=>Number.isFinite(w)&&u`
        <tr><td class="number weight">${_}</td><td class="wide">${y}</td></tr>`)}
    </table>
    ${t.wasTrainedHere&&(m!==f.k||a)&&u`
      <p class="faint">It was trained with K=${m}${$}.</p>`}`}var Vc={\u00F8:"o",\u0142:"l",\u0111:"d",\u0131:"i",\u00DF:"ss",\u03C2:"\u03C3"};function Gn(n){return n.normalize("NFKD").replace(new RegExp("\\p{Mn}","gu"),"").toLowerCase().replace(/[øłđıßς]/g,e=>Vc[e]).trim().replace(/\s+/g," ")}function Vn(n){return` ${n.replace(/[^\p{L}\p{N}]+/gu," ").trim()} `}function qc(n){return n.searchIndex??=n.ids.map((t,e)=>{let s=Gn(n.names?.[e]||t),o=n.hasWords?n.wordsOf(e).join(" "):"";return{title:s,inTitle:Vn(s),anywhere:Vn(`${s} ${Gn(o)}`)}})}function qi(n,t){
let e=Gn(t),s=Vn(e),o=s.split(" ").filter(Boolean),i=qc(n),r=({title:c,inTitle:l,anywhere:h},d)=>n.ids[d]===t.trim()?0:c===e?1:/^\d*$/.test(e)?1/0:o.length?l.includes(s)?2:o.every(f=>l.includes(` ${f} `))?3:o.every(f=>h.includes(` ${f} `))?4:l.includes(s.trimEnd())?5:o.every(f=>c.includes(f))?6:o.every(f=>c.includes(f)||h.includes(` ${f}`))?7:1/0:c.includes(e)?2:1/0,a=i.map(r);return[...a.keys()].filter(c=>a[c]<1/0).sort((c,l)=>a[c]-a[l])}var ji=40,Xi={ArrowDown:1,ArrowUp:-1,PageDown:8,PageUp:-8},qn=class{constructor(t,e){let s=t.host.hasPython?void 0:t.page?.body?.parts,o=t.part(s?.edges)?.isComplete;this.held=o?.includes(0)?U(o.length).filter(i=>o[i]):void 0,this.nodes=tt.of(t.part(this.held?s?.graph:e)),this.needsPython=t.host.hasPython&&this.nodes.ids.length<this.nodes.total}search(t){let[e,s]=[t?qi(this.nodes,t):[],new Set(this.held)];return this.held?e.filter(o=>s.has(o)):e}tally(t,e){let{noun:s,total:o}=this.nodes;if(this.
held){let i=`This file holds the edges of only ${this.held.length.toLocaleString("en-US")} of ${R(o,s)}`;return e?`${i}. Of those, these fit:`:t?`${i}, and none of them fits. They are:`:`${i}:`}return e?R(e,s):t.includes(",")||this.needsPython?"Press Enter to look.":`No ${s} fits.`}};function ye({block:n}){let t=H(),{label:e,graph:s,action:o,onChoose:i}=n,r={typed:"",isOpen:!1,moved:0,listed:ji},[a,c]=Z(r),l=a.typed.trim(),h=ct(()=>new qn(t,s),[s,t.page?.body?.parts?.edges]),d=ct(()=>h.search(l),
[h,l]),{nodes:f,held:p}=h,m=p&&!d.length?p:d,g=m===d?0:-1,$=g+a.moved,w=a.isOpen&&!!(l||p),y=W(null);K(()=>{w&&(y.current?.scrollIntoView({block:"nearest"}),y.current?.querySelector("[aria-selected=true]")?.scrollIntoView({block:"nearest"}))},[w,l,$]);let _=v=>{let O=v.map(x=>f.ids[x]);i?i(O[0]):t.go(I({node:O,source:""})),c(r)},b=()=>{let v=()=>l.split(",").filter(M=>M.trim()).map(M=>h.search(M)[0]),O=m[$]===void 0?v():[m[$]];if((!h.needsPython||$>0)&&O.length&&O.every(M=>M!==void 0))return _(O);
if(!t.host.hasPython)return c({...a,isOpen:!0});t.act([o||"find",a.typed]),c(r)},k=v=>{if(v.key==="Escape"&&c({...a,isOpen:!1}),v.key==="Enter"&&(l||w&&m[$]!==void 0)&&b(),!Xi[v.key]||!m.length)return;v.preventDefault();let O=Math.max(0,Math.min($+Xi[v.key],m.length-1));c({...a,isOpen:!0,moved:O-g,listed:Math.max(a.listed,O+1)})},N=({currentTarget:v})=>c({...r,typed:v.value,isOpen:!0}),T=({currentTarget:{scrollTop:v,scrollHeight:O,clientHeight:x}})=>{O-v<2*x&&c({...a,listed:a.listed+ji})},L=f.vocabulary.
length&&f.hasWords?"title, word or id":"id or name",F=i||t.host.hasPython||t.page?.in_browser.includes("node");return u`
    <div ...${P(n)} hidden=${!F}>
      <input type="text" autocomplete="off" maxlength="400" aria-label=${e} placeholder="${e}: ${L}"
        value=${a.typed} onInput=${N} onFocus=${N} onKeyDown=${k}
        onBlur=${()=>c(v=>({...v,isOpen:!1}))} />
      <div class="popup" role="listbox" ref=${y} hidden=${!w} onScroll=${T}
        onPointerDown=${v=>v.preventDefault()}>
        <small class="faint tally">${h.tally(l,d.length)}</small>
        ${m.slice(0,w?a.listed:0).map((v,O)=>u`
          <div role="option" aria-selected=${O===$} onClick=${()=>_([v])}>
            <${Y} colour=${f.colour(v)} title=${f.className(v)} />${f.label(v)}
          </div>`)}
      </div>
    </div>`}var jc=1e-6,Xc="Cut an edge with \u2702, or add one here, or by dragging on the whole graph or the second hop. What the network has learnt stays frozen.";function*Yc({runner:{base:n},trace:t}){yield*n.complete(),yield*t.complete();let[e,s]=[0,0];for(let o=0;o<n.nodes.ids.length;o++){let[[i],[r]]=[n.likeliest(o),t.likeliest(o)];i[0]!==r[0]&&s++,(i[0]!==r[0]||Math.abs(i[1]-r[1])>jc)&&e++,o%256===0&&(yield)}return{moved:e,flipped:s}}function Yi({subject:n}){let{nodes:t,edits:e,isEdited:s,trace:o,parts:i,
facts:r}=n,[a,c]=[lt(s&&o.key,()=>Yc(n)),Is()],l=s?"Running the whole graph\u2026":Xc;if(a&&(l=`The edits reach ${R(a.moved,t.noun)} and change ${R(a.flipped,"prediction")}.`),a&&Number.isFinite(c)){let[p,m]=[r.accuracy,c].map(g=>Ht(Number(g),r.valNodes));l+=` Validation accuracy goes from ${p} to ${m}.`}let h=p=>t.places.has(p)?`\u201C${rt(t.label(t.places.get(p)),36)}\u201D`:p,d=([p,m,g])=>({head:`Switched head ${g} of layer ${m}`,paper:`Wrote ${h(et)}`,cut:`Cut ${h(m)} \u2013 ${h(g)}`,add:`Li\
nked ${h(m)} \u2013 ${h(g)}`})[p]??`Switched \u201C${g}\u201D ${p} in ${h(m)}`,f=p=>n.addLink(p);return u`
    <p class="reason">${l}</p>
    <${ye} block=${{kind:"Search",label:"Add a link from",graph:i.graph,action:"add",onChoose:f}} />
    <ol class="edits">${e.list.map(p=>u`<li>${d(p)}</li>`)}</ol>`}var Jc=60,Qc=5e-4;function*Zc({runner:n,trace:t,edits:e,k:s,node:o,id:i},r){let[[a,c]]=t.likeliest(o),l=[];for(let h of r.slice(0,Jc)){let d=yield*n.once(new gt([...e.list,["off",i,h]]),s);l.push([h,c-Number(new Map(d.likeliest(o)).get(a))])}return l.sort((h,d)=>d[1]-h[1])}function Ji({subject:n}){let{nodes:t,node:e,trace:s,edits:o,id:i}=n,{columns:r}=s.pass.rows.get(e)??s.network.row(e),a=Array.from(r,_=>s.network.features.names[_]).filter(Boolean),c=[...new Set(a)],l=o.of("off").flatMap(([,_,b])=>_===
i&&!c.includes(b)?b:[]),h=lt(`${s.key} ${e}`,()=>Zc(n,c)),d=new Map(h),f=Math.max(.05,...[...d.values()].map(Math.abs)),p=t.classes[s.likeliest(e)[0][0]],[m,g]=h?.[0]??["",0],$=g>=Qc?`It rests most on \u201C${m}\u201D: without that, ${p} loses ${A(100*g,1)} points.`:"No one word matters by as much as a tenth of a point.",w=_=>{let[b,k]=[c.includes(_),d.get(_)];return u`
      <${gs} class="word" label=${_} isOn=${b} change=${n.changeTo(o.plus(b?"off":"on",i,_))} />
      <${he} share=${k??0} largest=${f} text=${b?k===void 0?"":mt(100*k,1):"off"} />`},y=r.length-a.length;return u`
    <b class="title">Which words make it ${p}?</b>
    <p class="reason">${h?$:"Removing each word in turn\u2026"}</p>
    <div class="shares">${[...new Set([...l,...d.keys(),...c])].map(w)}</div>
    <p class="faint sum">
      Each bar is the points of probability that a word adds. Click a word to switch it off.
      ${y>0&&` This ${t.noun} also has ${R(y,"word")} with no name.`}
    </p>`}var tl=[["s",""],["es",""],["ies","y"],["ied","y"],["ed","e"],["ed",""],["ing","e"],["ing",""]];var el=["even","found","well","will"],sl=/<\/?(?:i|b|u|p|br|em|strong|su[bp]|inf|scp|span|italic|bold|(?:mml|jats):\w+)(?: [\w:-]+=[^<>]{0,200})? ?\/?>/gi,nl=/(?:Copyright )?(?:©|\([Cc]\) (?:19|20)\d\d).{0,250}$|\[No abstract available\]/gu,ol=new RegExp("((?:(?=[\\p{L}\\p{N}])[\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3005-\\u3007\\u3040-\\u30ff\\u3400-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3ffff}]\\p{M}*)+)","u"),il=/[\p{L}\p{N}](?:_*[\p{L}\p{N}\p{M}])*/gu,_e=class n{static split(t){let e=i=>new DOMParser().
parseFromString(`<p>${i}`,"text/html").body.textContent;return t.replace(/&#?\w{1,8};/g,e).replace(sl,"").normalize("NFC").replace(/\s+/g," ").trim().replace(nl,"").replace(/\u00ad|\u200c|\u200d/g,"").normalize("NFKC").toLowerCase().split(ol).flatMap((i,r)=>{if(r%2===0)return i.match(il)??[];let a=i.match(new RegExp(".\\p{M}*","gu"));return a.length===1?a:a.slice(1).map((c,l)=>a[l]+c)})}static stems(t){let e=t.normalize("NFD").replace(/[\u0300-\u036f]/g,""),s=tl.filter(([o])=>e.endsWith(o)).map(
([o,i])=>e.slice(0,-o.length)+i);return[e,...s.filter(o=>o.length>=4&&!el.includes(o))]}constructor(t){let e=t.map(r=>/\S\s+\S/.test(r)?[]:n.split(r)),s=e.flatMap((r,a)=>r.length===1?[[r[0],a]]:[]),o=e.flatMap((r,a)=>r.length>1?[[` ${r.join(" ")} `,a]]:[]),i=[...s.map(([r,a])=>[n.stems(r)[0],a]),...s.flatMap(([r,a])=>n.stems(r).map(c=>[c,a]))];[this.columns,this.stems,this.phrases]=[s,i,o].map(r=>new Map(r.reverse())),this.names=t}columnOf(t){return this.columns.get(t)??this.stems.get(n.stems(t).
find(e=>this.stems.has(e)))}wordsIn(t){let e=n.split(t),s=` ${e.join(" ")} `,o=[...this.phrases].filter(([i])=>s.includes(i)).map(([,i])=>i);return[...new Set([...o,...e.map(i=>this.columnOf(i))])].filter(i=>i>=0).sort((i,r)=>i-r).map(i=>this.names[i])}};var Qi=3,ve,Ks=n=>["add","cut"].includes(n[0])&&n.includes(et,1);function ie(n,t=""){return`${n.change}&${I({node:et,source:t})}`}function Bs({edits:n,nodes:t}){let e=new Set;for(let[s,...o]of n.list.filter(Ks))e[s==="add"?"add":"delete"](o.find(i=>i!==et));return[...e].filter(s=>t.places.has(s))}function Ws(n,t,e,s=n.edits){return s.plus(t,...n.facts.direction==="both"?[e,et]:[et,e])}function rl({runner:{nodes:n}},t){let e=U(n.ids.length).map(s=>n.names?.[s]===""?0:n.wordsOf(s).filter(o=>t.has(
o)).length);return[...e.keys()].filter(s=>e[s]).sort((s,o)=>e[o]-e[s])}function Zi({subject:n}){let{nodes:t,edits:e,stage:s,parts:o}=n,i=Bs(n),r=e.wordsOf(et,e.paper?.words),c=ct(()=>rl(n,new Set(r)),[o.graph,String(r)]).slice(0,2*Qi).map(f=>t.ids[f]).filter(f=>!i.includes(f)),l=f=>s.go(ie(i.includes(f)?e:Ws(n,"add",f),f)),h=f=>f.detail>1&&f.stopPropagation(),d=f=>{let[p,m]=[t.places.get(f),i.includes(f)],g=m?ie(Ws(n,"cut",f)):ie(Ws(n,"add",f),f);return u`
      <p class=${m?"":"suggested unsaved"}>
        <${D} class="act unsaved" change=${g} onClick=${h}>${m?"Uncite":"Cite"}<//>
        <${Y} colour=${t.colour(p)} title=${t.className(p)} />
        <span title=${t.label(p)}>${t.label(p)}</span>
      </p>`};return u`
    <${ye} block=${{kind:"Search",label:"Cite",graph:o.graph,onChoose:l}} />
    <div class="citations">${[...i,...c].slice(0,Math.max(i.length,Qi)).map(d)}</div>`}function al({runner:{nodes:n,edges:t}},e){let s=r=>t.offsets[r+1]-t.offsets[r],o=U(n.ids.length).filter(r=>![-1,e].includes(n.labels[r])&&n.names?.[r]!=="").sort((r,a)=>s(a)-s(r)),i=new Map;for(let r of o)i.has(n.labels[r])||i.set(n.labels[r],n.ids[r]);return[...i.values()]}function tr({subject:n,label:t}){let{edits:e,parts:s}=n,o=Bs(n);o.some(l=>l===ve)||(ve=void 0);let i=ct(()=>al(n,t),[s.outcome,t]),r=i.findIndex(
l=>l===ve)+1,a=[...i.slice(r),...i.slice(0,r)].find(l=>!o.includes(l));if(a===void 0)return null;let c=e.without(l=>Ks(l)&&l.slice(1).some(h=>h===ve));return u`
    <${D} change=${ie(Ws(n,"add",a,c),a)} onClick=${()=>ve=a}
      title="A well-known paper of another class, chosen with no look at what it does to either model.">
      ${ve===void 0?"Add a false citation":"Try another false citation"}
    <//>`}function*er(n,t,e){let s=n.nodes.ids.length,o=t.without(a=>Ks(a)&&a[1]!==a[2]),[i]=(yield*n.once(t,e)).likeliest(s),[r]=(yield*n.once(o,e)).likeliest(s);return{model:n.facts.model,now:i,alone:r}}function*cl(n,t){let{runner:e,edits:s,k:o,nodes:i}=n,r=[yield*er(e,s,o)],a=s.without(([c])=>c==="head");return t&&r.push(yield*er(t,a,t.ownK)),{verdicts:r,citedClasses:Bs(n).map(c=>Number(i.labels[i.places.get(c)]))}}function ll({nodes:{noun:n},facts:t},{verdicts:e,citedClasses:s}){if(!s.length)return"";
if(t.direction==="forward")return`In this run, messages go only from a ${n} to those that it cites. So its citations send it nothing.`;let o=s.filter(c=>c>=0&&e.every(({alone:l})=>l[0]!==c)).length,i=o?["resists","is misled"]:["keeps its answer","changes its answer"],r=e.map(({model:c,now:l,alone:h})=>`${c} ${i[+(l[0]!==h[0])]}`);return`${o?`It cites ${R(o,n)} of another class than its words suggest`:"With its citations"}: ${r.join("; ")}.`}function sr({subject:n}){let{stage:t,parts:e,facts:s,trace:o,
nodes:i,edits:r}=n,a=s.rival&&ue.of(t,{parts:e.rival,facts:s.rival}),c=!!r.paper?.words.length,l=c&&(a||!s.rival)&&`${o.key} ${e.rival?.outcome}`,h=qt(lt(l,()=>cl(n,a)));if(!h||!c)return u`<div class="verdict" />`;let d=([f,p])=>u`
    <td title=${i.classes[f]}>
      <div><${Y} colour=${i.palette[f]} /><span>${i.classes[f]}</span> <b>${B(p,0)}</b></div>
    </td>`;return u`
    <div class="verdict">
      <table>
        <tr><th /><th class="faint">Words alone</th><th class="faint">With citations</th></tr>
        ${h.verdicts.map(({model:f,now:p,alone:m},g)=>u`
          <tr>
            <td>
              ${g===0?u`<b>${f}</b>`:u`<${D} class="plain" change=${s.rival?.change} title="Show this ${i.noun} under ${f}">${f}<//>`}
            </td>
            ${d(m)}${h.citedClasses.length?d(p):u`<td class="faint">It cites nothing yet.</td>`}
          </tr>`)}
      </table>
      <p class="actions unsaved">
        ${s.direction!=="forward"&&u`<${tr} subject=${n} label=${h.verdicts[0].alone[0]} />`}
      </p>
      <p class="reason">${ll(n,h)}</p>
    </div>`}var[hl,dl]=[80,6e3],pl=200,or="Your paper",ir=new Map,Us;function jn({trace:n},{title:t,text:e}){let{features:s}=n.network;return s.vocabulary??=new _e(s.names),{title:t.trim()||or,words:s.vocabulary.wordsIn(`${t} ${e}`)}}function rr(n){let t=JSON.stringify(n.edits.paper);return n.facts.examples?.find(e=>JSON.stringify(jn(n,e))===t)}function nr(n){let{paper:t}=n.edits;return Us?.draft??ir.get(JSON.stringify(t))??rr(n)??{title:t&&t.title!==or?t.title:"",text:t?.words.join(" ")??""}}function fl(n,t){
let{stage:e}=n,s=()=>{let o=jn(n,t);ir.set(JSON.stringify(o),t),Us=void 0,e.go(ie(gt.in(e.query).withPaper(o.title,o.words)))};clearTimeout(Us?.timer),Us={draft:t,timer:setTimeout(s,pl)}}function ar({subject:n}){let{title:t,text:e}=nr(n),s=o=>i=>fl(n,{...nr(n),[o]:i.currentTarget.value});return u`
    <${ul} subject=${n} />
    <div class="form unsaved">
      <input type="text" maxlength=${hl} placeholder="A title" aria-label="Title" value=${t} onInput=${s("title")} />
      <textarea rows="2" maxlength=${dl} placeholder="Paste an abstract, or type some words" aria-label="Abstract"
        value=${e} onInput=${s("text")} />
    </div>
    ${n.edits.paper&&u`
      <${ml} subject=${n} />
      ${!n.isHidden&&u`<${sr} subject=${n} />`}
      <${Zi} subject=${n} />`}`}function ul({subject:n}){let{edits:t,facts:e}=n,s=t.without(r=>r[0]==="paper"||r.includes(et,1)),o=(!t.paper||rr(n))&&e.examples?.length?e.examples:[],i=r=>ie(s.withPaper(r.title,jn(n,r).words));return u`
    <p class="actions starts unsaved">
      ${o.length>0&&u`
        <span class="actions examples">
          <span class="faint">Try</span>
          ${o.map(r=>u`<${D} change=${i(r)}>${r.label}<//>`)}
        </span>`}
      ${t.paper&&u`<${D} class="plain discard" change="${s.change}&node=&source=">Discard<//>`}
    </p>`}function ml({subject:{nodes:n,edits:t}}){let e=t.paper?.words??[],s=t.wordsOf(et,e),o=e.length-s.length,i=e.length?R(e.length,"word"):"none of these words";return u`
    <p class="chips known">
      <span class="faint">${`${n.title} knows ${i}${o>0?` (${o} switched off)`:""}${s.length?":":"."}`}</span>
      ${s.map(r=>u`<span class="chip">${r}</span>`)}
    </p>`}function gl({facts:n,trace:t,head:e,edits:s}){if(n.leadsWithK)return n.effect||t.edges.isComplete.every(Boolean)?[{name:"effect",title:"The whole graph",View:Vi}]:[];let[o,i]=[e==="mean"?{head:1}:{},s.paper?{node:et,source:""}:{}];return[{name:"why",title:"Edge",View:Gi},n.equations&&{name:"equation",title:"Equation",View:$l,opening:o},t.pass&&n.hasWords&&{name:"words",title:"Words",View:Ji},n.canEditLinks&&{name:"what-if",title:"What if",View:Yi},t.pass&&n.canWrite&&{name:"write",title:"Write y\
our own",View:ar,opening:i}].filter(Boolean)}function cr({subject:n}){let t=gl(n),e=t.find(({name:s})=>s===n.stage.value("at"))??t[0];return!e||n.isHidden&&e.name!=="write"?null:u`
    <div class="tabs unsaved" hidden=${t.length<2}>
      ${t.map(({name:s,title:o,opening:i})=>u`
        <${D} class="" change=${I({at:s,...i})} aria-pressed=${s===e.name}>${o}<//>`)}
    </div>
    <div class="panel ${e.name}" key=${e.name}><${e.View} subject=${n} /></div>`}function $l({subject:n}){return u`
    ${n.head==="mean"&&u`<p>Each head has its own numbers. <${D} class="plain" change="head=1">Show head 1<//></p>`}
    <${vs} subject=${n} />`}var wl=.2,yl=.95;function Xn(n){return[_l(n),lr(n.neighbourhood)].filter(Boolean).join(" ")}function lr({root:n}){return n===null?"":`Its root path bypasses attention, and gives ${B(n,0)} of the output.`}function _l(n){let{neighbourhood:t,nodes:e}=n,{all:s,uniform:o}=t;if(!s.length)return`No edge leads into this ${e.noun}, so it aggregates nothing in this layer.`;if(!t.kept.length)return"This head is switched off, so it sends nothing.";let[i]=s,r=s.find(m=>!m.isLoop),[a,c]=[A(i.weight),R(s.length,
"edge")];if(!t.attention.scores)return`These weights are fixed, not learnt: the largest, ${a}, goes to ${n.name(i)}.`;let l=s.filter(m=>m.weight>=yl*i.weight),[h,d]=[`Of its ${c} it attends most to`,`where uniform is ${A(o)}`],f=`${A(l.at(-1).weight)} to ${a}`,p=`${h} ${n.name(i)}: an attention weight of ${a}, ${d}.`;return s.length===1?p=`It attends only to ${n.name(i)}, so there is no choice to make.`:i.weight-s.at(-1).weight<wl*o?p=`It attends to its ${c} almost uniformly: every attention wei\
ght is close to ${A(t.total/s.length)}.`:l.length>1?p=`${h} ${l.length}, about equally: attention weights of ${f}, ${d}.`:i.isLoop&&r.isKept&&(p=`${h} itself (${a}), then to ${n.name(r)} (${A(r.weight)}).`),[p,pr(t),fr(n)].filter(Boolean).join(" ")}function hr(n){let{neighbourhood:t,nodes:e,node:s,k:o}=n,{all:i,kept:r}=t;if(!i.length||!r.length||!t.attention.scores)return Xn(n);let a=i.filter(d=>!d.isKept),c=R(i.length,"edge"),l=[`It keeps ${r.length} of its ${c}.`];r.length>o?l[0]=`Each head ke\
eps ${o} of its ${c}; between them they keep ${r.length}.`:a.length||(l[0]=`It has ${c} and loses none.`);let h=a.filter(({source:d})=>e.labels[d]>=0&&e.labels[d]!==e.labels[s]);return a.length&&e.labels[s]>=0&&l.push(`Of the ${a.length} dropped, ${h.length} came from another class.`),[...l,pr(t),fr(n),lr(t)].filter(Boolean).join(" ")}function dr(n){let{places:t,nodes:e}=n,s=t.map(r=>new Set(n.neighbourhoodOf(r).kept.map(({source:a})=>a))),o=[...s[0]].filter(r=>s.every(a=>a.has(r)));if(!o.length)
return`These ${t.length} have no source in common.`;let i=o.slice(0,2).map(r=>`\u201C${rt(e.label(r),50)}\u201D`);return o.length>2&&i.push(`${o.length-2} more`),`${t.length===2?"Both":`All ${t.length}`} attend to ${us(i)}.`}function pr({all:n,uniform:t}){let e=n.filter(r=>r.origin===ot),s=e.reduce((r,a)=>r+a.weight,0);if(!e.length)return"";let[o,i]=[R(e.length,"false link"),B(e.length*t,0)];return`In all, ${B(s,0)} goes to its ${o}; uniform weights would give ${i}.`}function fr({neighbourhood:n}){
if(Math.abs(n.total-1)<.005)return"";let t=n.headsOff?"a head that is off counts as 0":"this model does not renormalise what top-K keeps";return`The weights sum to ${A(n.total,2)}, since ${t}.`}var vl=n=>u`<${Un(n.subject)?Ui:bl} ...${n} />`,ur=Pt(vl,n=>Un(n)?Bi(n):n.places.length>1?dr(n):n.facts.leadsWithK?hr(n):Xn(n));function bl({block:n,subject:t}){let{stage:e,places:s,nodes:o,facts:i,isHidden:r}=t,a=e.value("map")==="true"?"map":e.value("list")==="true"?"list":"near",[c,l]=[W(null),W(a)];K(()=>{l.current=a});let h=a==="near"?s.map(f=>Ns(t,f)):[],d=(f,p)=>{let m=$=>c.current?.pointOf($,f.frame),g=p?{isHidden:r}:Cs(t);a==="near"?f.show(h[p],{...g,enterFrom:l.current==="map"?m:null}):
a==="map"&&l.current==="near"&&f.leave(m)};return u`
    <div ...${P(n)} data-mode=${a} data-at=${e.value("at")}
      onPointerOver=${e.value("at")==="equation"?_s:null}>
      <div class="main">
        <p class="drawn">${t.caption}</p>
        <${xl} subject=${t} isShown=${a==="map"} handle=${c} />
        <div class=${z({"pictures-of-nodes":!0,several:s.length>1})}>
          ${s.map((f,p)=>u`
            <section>
              ${s.length>1&&u`<b class="title">${o.label(f)}</b>`}
              <${It} version="${t.key} ${a}" draw=${m=>d(m,p)}
                wheel=${!i.leadsWithK} onLink=${m=>t.addLink(m)} />
            </section>`)}
        </div>
        ${a==="list"&&u`<${zi} subject=${t} />`}
      </div>
      ${a==="near"&&u`<${Yt} descriptions=${h} isHidden=${r} />`}
      <div class="side">
        <${wt} subject=${t} />
        <${cr} subject=${t} />
        ${a==="near"&&u`<${kl} subject=${t} />`}
      </div>
    </div>`}function xl({subject:n,isShown:t,handle:e}){let{stage:s,trace:o,layer:i,head:r,nodes:a,isHidden:c,facts:l}=n,[h,d]=[W(n),W(void 0)];h.current=n;let f=()=>h.current.places.map($=>h.current.nodes.ids[$]),p=$=>h.current.addLink($),{root:m,drawing:g}=pt(($,w)=>new Rt($,s,w,f,p));return Pn(t?o:void 0),K(()=>{if(e.current=g.current,!t)return;let $=[o.key,i,r].join();if(d.current?.key!==$&&o.isWhole){let _=Ri(n),b=l.leadsWithK?Di($,_,o):Bn($,_,o.edges);d.current={key:$,trace:o,ink:b}}let w=d.
current?.trace.nodes.key===a.key?d.current:{trace:o},y=s.value("colour");g.current.showTrace(w.trace,f(),{colour:y,ink:c?void 0:w.ink})}),u`<div class="scene" ref=${m} onDblClick=${()=>s.go("map=")} />`}function kl({subject:n}){let{root:t,drawing:e}=pt((s,o)=>new Fs(s,o));return K(()=>e.current.show(n.nodes,n.node)),u`
    <div class="inset">
      <button class="unsaved" ref=${t} data-go="map=true&list=" title="Show the whole graph" aria-label="Go out to the map" />
    </div>`}var mr=10,Sl=8,Ol=16,[Ml,Yn,Al]=[41,6,6];function zs({trace:n,node:t,facts:e},s){let o=new Kt(n,t,s,"mean"),{all:i,attention:r,uniform:a}=o,c=U(e.heads[s-1],1),l=new Map(i.map(g=>[g,Math.max(...c.map($=>yt(r,g.row,$).weight))])),h=g=>l.get(g)??0,d=i.toSorted((g,$)=>Number($.isLoop)-Number(g.isLoop)||h($)-h(g)),f=o.inStillOrder(d.slice(0,mr)),p=Math.max(Math.min(2*a,1),...f.map(h)),m=c.filter(g=>n.droppedHeads.has(`${s},${g}`));return{layer:s,heads:c,off:m,attention:r,edges:f,rest:d.slice(mr),top:p}}
function re({facts:n,id:t},{layer:e,head:s,source:o="",list:i}){let[r,a]=n.equations?["arithmetic",s==="mean"?1:s]:["explore",s];return I({page:"attention",view:r,node:t,at:"",map:"",layer:e,head:a,source:o,list:i||""})}function Jn({subject:n,spokes:t,head:e,isWritten:s,isAlone:o}){let{nodes:i,node:r,isHidden:a}=n,{layer:c,heads:l,off:h,attention:d,edges:f,rest:p,top:m}=t,g=f.length+ +(p.length>0),$=e==="mean"?h.length===l.length:h.includes(e),w=s&&g>Sl,y=L=>[Math.sin(2*Math.PI*L/g),-Math.cos(2*
Math.PI*L/g)],_=(L,F=w?.85:1)=>y(L).map(v=>50+Ml*F*v),b=(L,F)=>{let[v,O]=y(L),[x,M]=w?_(L):_(L,.58),C=Math.abs(v)>.1&&Math.abs(v)<.6?.3*Math.sign(v):0,G=w?Math.sign(O):0;return u`
      <text class="weight" x="${x}%" y="${M+G*Yn}%" dx="${C}em" dy="${.35+.5*G}em">
        ${a?"?":A(F,2)}
      </text>`},k=({row:L,source:F,isLoop:v,origin:O},x)=>{let{weight:M,isKept:C}=yt(d,L,e),[[G,Q],E,V]=[_(x),i.ids[F],C&&!a],nt=V?`${(.4+Al*M/m).toFixed(2)}%`:1,Tt=z({spoke:!0,inked:V,dashed:!C&&!a});return u`
      <g class=${Tt} data-id=${E} data-go=${o?re(n,{layer:c,head:e,source:E}):void 0}>
        <line x1="50%" y1="50%" x2="${G}%" y2="${Q}%" stroke-width=${nt} />
        <circle class=${v?"own":""} cx="${G}%" cy="${Q}%" r="${Yn}%" fill=${i.colour(F)}
          data-go=${o&&!v?I({node:E,source:""}):void 0} />
        ${s&&!v&&!o&&u`<text class="number" x="${G}%" y="${Q}%" dy="0.35em">${Qn(t,x)}</text>`}
        ${s&&(C||a)&&b(x,M)}
        ${s&&u`<title>${v?"Itself":i.label(F)}${O===ot?" (a false link)":""}</title>`}
      </g>`},[N,T]=_(f.length);return u`
    <${D} class="star" change=${re(n,{layer:c,head:e})}
      title="Layer ${c}, ${e==="mean"?"mean of the heads":`head ${e}`}">
      <svg>
        ${f.map(k)}
        ${p.length>0&&u`
          <g class="spoke rest">
            <line x1="50%" y1="50%" x2="${N}%" y2="${T}%" /><circle cx="${N}%" cy="${T}%" r="${Yn}%" />
            ${s&&b(f.length,q(p.map(({row:L})=>yt(d,L,e).weight)))}
          </g>`}
        <circle class="own" cx="50%" cy="50%" r="8%" fill=${i.colour(r)} />
      </svg>
      ${$&&u`<b class="off">off</b>`}
    <//>`}function Qn({edges:n},t){return n[0].isLoop?t:t+1}function Gs({subject:n,spokes:t,isWritten:e,chosen:s,beside:o}){let i=t.heads.length,r=l=>Math.min(i,Math.ceil(Math.sqrt(l*i))),a=e&&!n.isHidden&&n.trace.rootShares(t.layer,n.node),c={"--tall":r(.5),"--square":r(1),"--wide":r(2),"--flat":r(8)};return u`
    <div class=${z({stars:!0,many:i>Ol})} style=${c}>
      ${t.heads.map(l=>u`
        <div class=${z({head:!0,chosen:l===s})}>
          <span class="caption">${e?`Head ${l}`:l}</span>
          <${Jn} subject=${n} spokes=${t} head=${l} isWritten=${e} />
          ${o?.(l)}
          ${a&&u`<span class="caption root">root path ${B(a[l],0)}</span>`}
        </div>`)}
    </div>`}function Vs({subject:{nodes:n,node:t,trace:e,isHidden:s},layers:o,children:i}){let r=o.some(({heads:d,off:f,edges:p,attention:m})=>d.some(g=>!f.includes(g)&&p.some(({row:$})=>!yt(m,$,g).isKept))),a=!s&&o.some(({layer:d})=>e.rootShares(d,t)),c=o.some(({edges:d})=>d[0]?.isLoop),l=Math.max(0,...o.map(d=>d.rest.length)),h=o.some(({attention:d})=>d.scores)?"more attention":"more weight";return u`
    <p class="legend">
      <span class="itself"><${Y} colour=${n.colour(t)} />this ${n.noun}${c&&" (also its own neighbour)"}</span>
      ${!s&&u`<span><i class="edge" />thicker: ${h}</span>`}
      ${!s&&r&&u`<span><i class="dashed" />dropped by top-K</span>`}
      ${l>0&&u`<span><i class="dot rest" />${l} more, together</span>`}
      ${a&&u`<span>root path: the share of the output that goes around the edges</span>`}
      ${i}
    </p>`}var[Tl,wr]=[10,128],El={GAT:"a graph attention network",GATv2:"a graph attention network","C-GAT":"a constrained graph attention network",GCN:"a graph convolutional network"},yr=Pt(Cl,Ll);function Ll({nodes:n,facts:t,k:e}){let{noun:s,featureNoun:o,title:i,total:r}=n,a=`${t.model}, ${El[t.model]??"a graph neural network"},`,c=`the ${R(r,s)} of the data set \u201C${i}\u201D`,l=n.classes.length?`sorts ${c} into ${n.classes.length} classes`:`describes ${c}`,h=`${a} ${l}: it mixes each ${s}'s ${o} wi\
th those of linked ${s}s`;if(!t.hasScores||t.network?.scoring==="uniform")return`${h}, using fixed weights.`;let[d]=t.heads,f=d>1?`learns ${d} ways to weigh them (its heads)`:"learns how to weigh them";return e===1/0?`${h}, and ${f}.`:`${h}, ${f}, and keeps only the best K=${e}${d>1?" in each":""}.`}function Nl(n,t){let{pass:e}=n.trace;return e?{values:e.hidden(t,n.node),isJoined:e.layer(t).concat}:Zn(n)?.layers[t-1]}function Zn({stage:n,parts:t,trace:e,id:s}){let o=n.part(t.outputs);return o?.id===
s&&e.outcome?o:void 0}function Cl({block:n,subject:t}){let{stage:e,parts:s,facts:o,nodes:i,isHidden:r}=t,a=o.heads.length,c=Math.max(1,Math.min(t.layer,a-1)),l=Math.min(c+1,a),h=y=>!s.layers||e.part(s.layers[y-1]),[d,f]=[c,l].map(y=>h(y)&&zs(t,y)),p=c<a||n.has_dense_ends,m=p&&!r?Nl(t,c):void 0,g=m&&Pl(t,c,m),$=(y,_,b)=>y<=_&&u`<${gr} change="layer=${b}" text=${y===_?`Layer ${y}`:`Layers ${y} to ${_}`} />`,w=n.has_dense_ends&&u`<${gr} text="Dense layer" />`;return u`
    <div ...${P({...n,isStale:n.isStale||!d||!f})}>
      <${wt} subject=${t} withPrediction=${!1} />
      <div class="network">
        <div class="way">
          <${Il} subject=${t} />
          ${w}${$(1,c-1,c-1)}
          ${d&&u`<${$r} subject=${t} spokes=${d} cells=${g} showsEach />`}
          ${p&&u`<${Rl} subject=${t} layer=${c} cells=${g} />`}
          ${l>c&&f&&u`<${$r} subject=${t} spokes=${f} />`}
          ${$(l+1,a,l)}${w}
          ${i.classes.length>0&&u`<${Dl} subject=${t} />`}
        </div>
      </div>
      <${Vs} subject=${t} layers=${[d,f].filter(Boolean)}>
        ${g&&u`<span class="signs"><i class="square plus" />above 0<i class="square minus" />below 0</span>`}
        <span class="faint hint unsaved">Click any part to open its arithmetic.</span>
      <//>
      <div class="aside"><${kt} block=${n.aside} /></div>
    </div>`}function Be({name:n,title:t,note:e,change:s,children:o}){return u`
    <i class="onward">→</i>
    <section class=${n} data-go=${s}>
      <p class="heading" title=${e}><${D} class="step" change=${s}>${t}<//><span class="caption">${e}</span></p>
      <div class="content">${o}</div>
    </section>`}function gr({text:n,change:t}){return u`<i class="onward">→</i><${t?"button":"span"} class="fold" data-go=${t}>${n}<//>`}function Il({subject:n}){let{nodes:t,node:e,id:s,facts:o,words:i,trace:r}=n,a=I({page:"attention",view:"explore",node:s,at:"words",list:""}),c=r.pass?r.pass.rows.get(e)??r.network.row(e):Zn(n)?.input;if(t.hasWords||i.length){let h=c?`it has ${c.columns.length} of ${o.features.toLocaleString("en-US")}`:"";return u`
      <${Be} name="inputs" title=${t.hasWords?"Words":"Input"} note=${h} change=${a}>
        <p class="chips">
          ${i.map(d=>u`<span class="chip" title=${d}>${d}</span>`)}
          ${!i.length&&u`<span class="faint">It has no word with a name.</span>`}
        </p>
      <//>`}let l=new Float32Array(Math.min(o.features,wr));for(let h of U(c?.columns.length??0))l[c.columns[h]]=c.values[h];return u`
    <${Be} name="numbers" title="Input" note=${_r(l.length,o.features)} change=${a}>
      ${c&&u`<span class="cells">${vr(l,l)}</span>`}
    <//>`}var _r=(n,t)=>`${n<t?`${n} of `:""}${R(t,"number")}`;function vr(n,t){let e=Math.max(...t.map(Math.abs))||1;return Array.from(n,s=>u`<i class=${s<0?"minus":""} style=${de(s/e)} />`)}function Pl(n,t,{values:e,isJoined:s}){let o=s?n.facts.heads[t-1]:1,i=e.length/o,r=Math.min(i,Math.ceil(wr/o));return{parts:o,draw:c=>u`
    <${D} class="cells" change=${re(n,{layer:t,head:c,list:!0})} title="The sums of head ${c}">
      ${vr(e.subarray((c-1)*i).subarray(0,r),e)}
    <//>`,note:_r(o*r,e.length)}}function $r({subject:n,spokes:t,cells:e,showsEach:s}){let{layer:o,heads:i,edges:r}=t,a=s&&i.length>1,c=i.length>1?"mean":1,l=o===1?"weighs the neighbours":`reaches ${o} links away`,h=a?`each of ${i.length} heads ${l}`:`${l}; mean of ${i.length} heads`,d=r.length?i.length>1?h:l:"no edge leads here",f=n.isHidden?0:n.trace.rootShares(o,n.node)?.[0]??0,p=e?.parts===i.length?e.draw:void 0;return u`
    <${Be} name=${z({layer:!0,several:a})} title="Layer ${o}" note=${d}
      change=${re(n,{layer:o,head:c})}>
      ${a?u`<${Gs} subject=${n} spokes=${t} beside=${p} />`:u`<${Jn} subject=${n} spokes=${t} head=${c} isWritten isAlone />`}
      ${f>0&&u`<p class="caption root">root path ${B(f,0)}</p>`}
    <//>`}function Rl({subject:n,layer:t,cells:e}){let s=re(n,{layer:t,head:1,list:!0}),o=e?.note??(n.isHidden?"?":"not known");return u`
    <${Be} name="numbers output" title=${e&&e.parts>1?"Joined":"Features"} note=${o} change=${s}>
      ${e&&U(e.parts,1).map(e.draw)}
    <//>`}function Dl({subject:n}){let{nodes:t,node:e,trace:s,facts:o,isHidden:i,showsAll:r}=n,a=Zn(n)?.probabilities,c=a?U(a.length).map($=>[$,a[$]]):s.likeliest(e),l=i?c.toSorted(($,w)=>$[0]-w[0]):c.toSorted(($,w)=>w[1]-$[1]),h=l.slice(0,r?void 0:Tl).sort(($,w)=>$[0]-w[0]),d=t.classes.length-h.length,f=$=>i?"?":B($),p=([$,w])=>{let y=!i&&$===l[0][0];return u`
      <div class=${z({class:!0,best:y})} title=${t.classes[$]}>
        <span class="label"><${Y} colour=${t.palette[$]} />${t.classes[$]}</span>
        ${y&&u`<${ws} nodes=${t} node=${e} predicted=${$} />`}
        <span class="probability">${f(w)}</span>
        <span class="track">
          <i class="bar" style=${{width:i?0:`${100*w}%`,background:t.palette[$]}} />
        </span>
      </div>`},m=re(n,{layer:o.heads.length,head:"mean",list:!0}),g=c.length?"a probability for each":"not known under this K";return u`
    <${Be} name="classes" title="Class" note=${g} change=${m}>
      ${h.map(p)}
      ${c.length>0&&d>0&&u`
        <${D} class="class faint" change="all=true">
          <span class="label">${d} more</span>
          <span class="probability">${f(Math.max(0,1-q(h.map(([,$])=>$))))}</span>
        <//>`}
    <//>`}var[Fl,Hl]=[12,200],Wl=1.1,br=Pt(Kl,Ul);function Kl({block:n,subject:t}){let{heads:e,facts:s,isHidden:o,neighbourhood:i,stage:r}=t,a=r.value("list")==="true"?zl:Bl;return u`
    <div ...${P(n)}>
      <${wt} subject=${t} />
      ${i.all.length>0&&u`<${a} subject=${t} />`}
      ${e>1&&s.canDropHeads&&!o&&u`<${Vl} subject=${t} />`}
    </div>`}function Bl({subject:n}){let{nodes:t,layer:e,head:s,heads:o}=n,i=zs(n,e),r=({source:c,isLoop:l,origin:h},d)=>!l&&u`
    <${D} class="" change=${I({node:t.ids[c],source:""})} title=${t.label(c)}>
      <b>${`${Qn(i,d)} `}</b><${Y} colour=${t.colour(c)} title=${t.className(c)} />
      ${h===ot&&u`<b class="added">${"\u2715 false "}</b>`}${t.label(c)}
    <//>`,a=new Map(i.edges.map(({source:c})=>[t.className(c),t.colour(c)]));return u`
    <${Gs} subject=${n} spokes=${i} chosen=${o>1&&s} isWritten />
    <p class="sources">${i.edges.map(r)}</p>
    <${Vs} subject=${n} layers=${[i]}>
      ${[...a].map(([c,l])=>u`<span><${Y} colour=${l} />${c}</span>`)}
    <//>`}function xr({neighbourhood:{all:n,attention:t},heads:e}){return U(e,1).map(s=>{let o=n.map(a=>({edge:a,weight:yt(t,a.row,s).weight})),[i,r]=o.sort((a,c)=>c.weight-a.weight);return i?.weight>(r?.weight??0)?i:void 0})}function Ul(n){let{neighbourhood:t,heads:e,layer:s}=n,{all:o,attention:i,uniform:r}=t;if(o.length<2)return`With ${R(o.length,"edge")}, no head has a choice to make.`;if(e===1)return`Layer ${s} has only one head.`;if(n.neighbourhoodOf(n.node,"mean").isOff)return"Every head o\
f this layer is switched off.";if(!i.scores)return"These weights are fixed, not learnt.";let a=xr(n),c=f=>a.filter(p=>p?.edge===f).length,l=o.filter(c).sort((f,p)=>c(p)-c(f)||f.source-p.source);if(!l.length)return"In every head, the largest attention weight is shared by several edges.";let d=[`The largest attention weight goes to ${l[0].isLoop?"its self-loop":n.name(l[0])} in ${c(l[0])} of the ${e} heads.`];return l.length>1&&d.push(`The other heads have ${R(l.length-1,"other favourite")}.`),a.every(
f=>f&&f.weight<=Wl*r)&&d.push("But no head goes a tenth above the uniform weight."),d.join(" ")}function zl({subject:n}){let{neighbourhood:t,heads:e,nodes:s,node:o,layer:i,trace:r,showsAll:a,isHidden:c}=n,{all:l,attention:h,uniform:d,total:f}=t,p=xr(n),m=e>1?["mean",...U(e,1)]:[1],g=(v,O)=>yt(h,v.row,O),$=l.toSorted((v,O)=>g(O,"mean").weight-g(v,"mean").weight||v.source-O.source),w=[...new Set([...p.flatMap(v=>v?.edge??[]),...$])],y=w.slice(0,Math.max(a?Hl:Fl,e)),_=w.slice(y.length),b=m.filter(v=>n.
neighbourhoodOf(o,v).isOff),k=h.scores?d:f/l.length,N=r.rootShares(i,o),T=!c&&m.some(v=>!b.includes(v)&&y.some(O=>!g(O,v).isKept)),L=(v,O)=>{let{weight:x,isKept:M}=g(v,O);if(c)return u`<i class="cell">?</i>`;if(!M)return u`<i class="cell faint">${b.includes(O)?"off":"\u2013"}</i>`;let C={cell:!0,minus:x<k,leader:O!=="mean"&&p[O-1]?.edge===v};return u`<i class=${z(C)} style=${de((x/(k||1)-1)/2)}>${A(x)}</i>`},F=v=>v.map(O=>u`<td><i class="cell">${c?"?":O}</i></td>`);return u`
    <div class="body spread" style=${{"--rows":1+y.length+ +(_.length>0)+ +!!N}}>
      <table class="grid heads" style=${{"--columns":m.length}}>
        <thead>
          <tr>
            <th class="faint name">Attends to</th>
            ${m.map(v=>u`
              <th>
                <${D} class="" change=${I({head:v})} aria-pressed=${v===n.head}>
                  ${v==="mean"?"Mean":`Head ${v}`}
                <//>
              </th>`)}
          </tr>
        </thead>
        <tbody>
          ${t.inStillOrder(y).map(v=>u`
            <tr>
              <${$s} nodes=${s} edge=${v}
                change=${v.isLoop?void 0:I({node:s.ids[v.source],source:""})} />
              ${m.map(O=>u`<td>${L(v,O)}</td>`)}
            </tr>`)}
          ${_.length>0&&u`
            <tr class="faint">
              <td class="name"><${D} class="" change="all=true">${_.length} more, together<//></td>
              ${F(m.map(v=>A(q(_.map(O=>g(O,v).weight)))))}
            </tr>`}
          ${N&&u`
            <tr class="root">
              <td class="name">Root path's share of the output</td>
              ${F(m.map((v,O)=>B(N[O],0)))}
            </tr>`}
        </tbody>
      </table>
    </div>
    <p class="caption">
      ${`Violet is above the ${h.scores?"uniform":"mean"} weight of ${A(k)}, and teal below it. `}
      Each head's largest is in bold.${T&&" A dash is an edge that top-K drops."}
    </p>`}function*Gl({runner:n,k:t,layer:e,heads:s},o){let i=yield*(yield*n.once(o,t)).accuracy(),r=[];for(let a of U(s,1)){let c=yield*n.once(new gt([...o.list,["head",`${e}`,`${a}`]]),t);r.push(i-(yield*c.accuracy()))}return r}function Vl({subject:n}){let{layer:t,heads:e,edits:s,trace:o,facts:i,parts:r,k:a}=n,c=s.without(([m])=>m==="head"),l=o.pass&&!i.isLive&&[r.outcome,c.change,a,t].join(),h=lt(l,()=>Gl(n,c))??i.losses?.[t],d=m=>h?.[m-1]||0,f=U(e,1).sort((m,g)=>d(g)-d(m)),p=Math.max(.02,...f.
map(m=>Math.abs(d(m))));return u`
    <div class="ranking-of-heads">
      <b>Accuracy lost without each head</b>
      <p class="caption">In points, on validation nodes.</p>
      <div class="shares">
        ${f.map(m=>u`
          <${gs} label="Head ${m}" isOn=${!o.droppedHeads.has(`${t},${m}`)}
            change=${n.changeTo(s.plus("head",t,m))} />
          <${he} share=${d(m)} largest=${p} text=${h?mt(100*h[m-1],1):"\u2026"} />`)}
      </div>
      <p class="caption unsaved">Click a head to switch it off.</p>
    </div>`}function kr({block:n}){let t=H(),e=W(n.nodes);e.current=t.nodes(n.nodes);let{root:s,drawing:o}=pt((i,r)=>new Rt(i,t,r,()=>e.current));return K(()=>{let i=t.part(n.ink),r=i&&(i.ink??=Fi(n.ink,i)),a=t.value("colour")??n.colour;o.current.show(n.parts,e.current,{colour:a,marks:n.marks,ink:r})}),u`<div ...${P(n)}><div class="scene" ref=${s} /></div>`}var ql=3;function to({stage:n,parts:t,trace:e,facts:s}){let o=e.pass&&n.part(t.initial);if(!o)return;let i=()=>Object.entries(o).map(([r,{levels:a,step:c}])=>[r,Float32Array.from(new Int8Array(a),l=>l*c)]);return e.network.untrained??=new Lt(s.network,Object.fromEntries(i()),e.network.features),e.pass.untrained??=new Nt(e.network.untrained,e.edges,e.pass)}function jl({stage:n,node:t,nodes:e,layer:s,heads:o,trace:i},r){let[a,c]=[i.edges.offsets[t],i.edges.offsets[t+1]],l=new Set(i.edges.source.slice(
a,c)).add(t),h=U(e.ids.length).filter(m=>!l.has(m)),d=U(Math.min(ql,h.length)).flatMap(m=>h.splice(Math.floor(Hs(t,Bt(n),m)*h.length),1)),{scores:f,kept:p}=r.attention(s,t);return{scores:f.subarray(a*o,c*o),kept:p.subarray(a*o,c*o),negatives:d.map(m=>e.tag(m)),negativeScores:d.flatMap(m=>r.pairScores(s,m,t))}}function qs(n,t){let{stage:e,parts:s,trace:o,nodes:i,node:r,layer:a,heads:c,neighbourhood:l}=n,h=t?to(n):o.pass;if(t&&h&&!h.network.isLazy&&!h.isWhole)return;let d=!o.pass&&e.part(t?s.initial:
s.samples),f=d&&d.id===n.id&&d.layer===a&&d.draw===Bt(e),p=h?jl(n,h):f&&d;if(!p)return;let m=_=>_*c+Number(n.head)-1,g=_=>[Et,Xt].includes(o.split[_])?i.labels[_]:-1,$=_=>Math.min(g(_),g(r))<0?"unknown":g(_)===g(r)?"same":"other",w=l.inStillOrder(l.all).map(_=>{let b=m(_.row-o.edges.offsets[r]);return{...i.tag(_.source),kind:$(_.source),score:p.scores[b],isLoop:_.isLoop,isDropped:!(t?p.kept[b]:_.isKept),isTraining:o.split[_.source]===Et,origin:_.origin}}),y=(_,b)=>({..._,kind:"negative",score:p.
negativeScores[m(b)]});return w.concat(p.negatives.map(y))}var js={class:[({kind:n})=>n==="same",({kind:n})=>n==="other"],graph:[({kind:n,isLoop:t})=>!t&&(n==="same"||n==="unknown"),({kind:n})=>n==="negative"]};function Xs({stage:n,facts:t},e,s){let o=t.margins.sizes[s],[i,r]=js[s].map(g=>e.filter(g).sort(($,w)=>$.score-w.score));if(!i.length||!r.length)return;let[a,c]=[0,0];for(let{score:g}of i){for(;c<r.length&&r[c].score+o<=g;)c++;a+=c}let[l,h]=[i[0],r[r.length-1]],d=i.find(({id:g})=>g===n.value(
"source"))??l,f=r.find(({id:g})=>g===n.value("against"))??h,p=Math.max(0,f.score+o-d.score),m=d===l&&f===h;return{margin:o,total:i.length*r.length,met:a,better:d,worse:f,term:p,isWorst:m}}var[Sr,Xl]=[5,150],Yl=6,Jl=[["same","Neighbours of the same class"],["unknown","Neighbours, with a class held out or unknown"],["other","Neighbours of another class"],["negative","Negative samples (non-neighbours)"]],Ql={kind:"Choice",label:"Training",parameter:"untrained",options:Object.entries({true:"Before",false:"After"}),value:"false",help:"Before training, the network has the random parameters of this run's seed."};function Zl(n){let[t,e]=[n.reduce((l,h)=>Math.min(l,h)),n.reduce((l,h)=>Math.
max(l,h))],s=(e-t||1)/Yl,o=10**Math.floor(Math.log10(s)),i=o*([1,2,5].find(l=>l*o>=s)??10),[r,a]=[Math.floor(t/i),Math.floor(e/i)+1];return{ticks:U(a-r+1,r).map(l=>Number((l*i).toPrecision(6))),shareOf:l=>(l/i-r)/(a-r)}}var eo=n=>`${(100*n).toFixed(2)}%`;function Or({subject:n,points:t,otherPoints:e=[],isUntrained:s,pairs:o,loss:i}){let{stage:r,isHidden:a,trace:c,facts:l,neighbourhood:h}=n,d=e.filter(({score:v})=>Number.isFinite(v)),f=({kind:v,score:O})=>O+((v==="other"?l.margins?.sizes.class:v===
"negative"&&l.margins?.sizes.graph)||0),{ticks:p,shareOf:m}=Zl([0,...t.concat(d).flatMap(v=>[v.score,f(v)])]),g=new Map(s?[]:d.map(({id:v,score:O})=>[v,O])),$=a?void 0:o[i],w=Object.values(o).flatMap(v=>v?[v.better,v.worse]:[]),y=v=>({left:eo(m(v))}),_=(v,O)=>({...y(Math.min(v,O)),width:eo(Math.abs(m(O)-m(v)))}),b=v=>{let x=[i,"class","graph"].find(M=>o[M]&&js[M].some(C=>C(v)));return x&&I({loss:x,[js[x][1](v)?"against":"source"]:v.id})},k=v=>u`
    <i key=${v.id} class=${z({point:!0,hollow:v.isDropped})} data-go=${b(v)}
      title="${v.name} (${v.label}): ${A(v.score)}" style=${{...y(v.score),color:v.colour}} />`,N=v=>{let[O,x]=[v===$?.better?"j":v===$?.worse?"k":"",g.get(v.id)];return u`
      <div key=${v.id} class=${z({row:!0,chosen:O})} data-id=${v.id} data-go=${b(v)}>
        <${b(v)?"button":"span"} class="source" title=${v.name}>
          <b class="letter">${O}</b>
          ${v.origin===ot&&u`<small class="added">✕ false </small>`}${v.isLoop?"Itself":v.name}
        <//>
        <span class="score">${a?"?":A(v.score)}</span>
        <span class="along">
          ${!a&&x!==void 0&&u`<i class="trail" style=${_(x,v.score)} />`}
          ${!a&&k(v)}
        </span>
      </div>`},T=([v,O])=>{let x=t.filter(V=>V.kind===v),M=new Set([...w.filter(V=>V.kind===v),...x]),C=new Set([...M].slice(0,x.length>Sr+1?Sr-1:void 0)),G=x.filter(V=>!C.has(V)),Q=G.filter((V,nt)=>nt%Math.ceil(G.length/Xl)===0),E=v==="negative"&&(c.pass||r.host.hasPython);return u`
      <section class=${v} hidden=${!x.length} style=${{flexGrow:C.size+1+ +(G.length>0)}}>
        <p class="heading">
          <b>${O}</b>
          ${E&&u`<${D} class="act unsaved" change="draw=${Bt(r)+1}&loss=graph&against=">Draw again<//>`}
        </p>
        ${x.filter(V=>C.has(V)).map(N)}
        ${G.length>0&&u`
          <div class="row rest">
            <span class="source faint">${G.length.toLocaleString("en-US")} more${Q.length<G.length&&`, ${Q.length} of them drawn`}</span>
            <span class="score" /><span class="along">${!a&&Q.map(k)}</span>
          </div>`}
      </section>`},L=(v,O,x,M)=>{let C=eo(m((O+x)/2));return u`
      <p class=${v}><i style=${_(O,x)} /><b style=${{left:C,translate:`-${C}`}}>${M}</b></p>`},F=$?$.worse.score+$.margin:0;return u`
    <div class="main score-axis">
      <div class="plot">
        <div class="rows">${Jl.map(T)}</div>
        <div class="guides">${$&&[$.better,$.worse].map(({score:v})=>u`<i style=${y(v)} />`)}</div>
        <div class="foot">
          <div class="when"><${Ps} block=${Ql} /><span class="faint">Attention score e</span></div>
          <div class="along">
            <div class="gap">
              ${$&&L("bracket",$.worse.score,F,`margin m = ${$.margin}`)}
              ${$&&$.term>0&&L("missing",$.better.score,F,`missing: ${A($.term)}`)}
              ${$&&!$.term&&L("spare",F,$.better.score,`met, with ${A($.better.score-F)} to spare`)}
            </div>
            <p class="ticks faint">${p.map(v=>u`<span style=${y(v)}>${String(v).replace("-","\u2212")}</span>`)}</p>
          </div>
        </div>
      </div>
      <p class="legend">
        <span>${n.caption}${s&&", before training"}</span>
        ${!a&&t.some(({isDropped:v})=>v)&&u`<span><i class="point hollow" />${h.isOff?"this head is switched off":"dropped by top-K"}</span>`}
        ${!a&&g.size>0&&u`<span><i class="trail" />moved by training</span>`}
        <span class="faint unsaved hint">Colour is the class. Click a row to choose a pair.</span>
      </p>
    </div>`}var Mr={class:{title:"Class loss",wish:"A neighbour j of the same class should outscore a neighbour k of another class by the margin m.",none:"There is no pair here, since that needs neighbours of both kinds."},graph:{title:"Graph loss",wish:"A neighbour j should outscore a random non-neighbour k by m, unless j is known to be of another class.",none:"There is no pair here, since that needs such a neighbour and a non-neighbour."}},be=Object.keys(Mr),Ar=Pt(sh,th),so=({stage:n})=>n.value("untrained")===
"true";function th(n){let t=qs(n,so(n)),e=Tr(n,t);if(e||!t)return e||"Working out the scores\u2026";let s=be.map(o=>{let i=Xs(n,t,o);return i?`the ${o} margin is met by ${i.met.toLocaleString("en-US")} of ${R(i.total,"pair")}`:`the ${o} margin has no pair here`});return`${so(n)?"Before":"After"} training, ${s.join(", and ")}.`}function Tr({trace:n,stage:t,nodes:e},s){return s?.some(({score:o})=>!Number.isFinite(o))?"This network's scores overflow before training.":s||n.pass||t.host.hasPython?"":
`This page cannot run the network, so it holds these scores only for the ${e.noun} that it opens on.`}function eh(n){let t=to(n);lt(t&&!t.network.isLazy&&!t.isWhole&&n.trace.key,function*(){yield*t.complete(),t.isWhole=!0})}function sh({block:n,subject:t}){eh(t);let e=so(t),[s,o]=[qs(t,e),qs(t,!e)],i=qt(s&&{subject:t,points:s,otherPoints:o,isUntrained:e});if(Tr(t,s))return u`<div ...${P(n)}><p><${D} change="untrained=&draw=&node=">Show what it has<//></p></div>`;let r=P({...n,isStale:n.isStale||
!s});if(!i)return u`<div ...${r} />`;let{subject:a}=i,c={class:Xs(a,i.points,"class"),graph:Xs(a,i.points,"graph")},l=be.find(h=>h===a.stage.value("loss"))??be.find(h=>c[h])??"class";return u`
    <div ...${r}>
      <${wt} subject=${a} withPrediction=${!1} />
      <${Or} ...${i} pairs=${c} loss=${l} />
      <div class="formula">
        <div class="equations">
          <small class="faint aside">Below, i is this ${a.nodes.noun}, and e<sub>ij</sub> is its attention score for j.</small>
          ${be.map(h=>u`<${nh} subject=${a} loss=${h} pairs=${c[h]} isShown=${h===l} />`)}
          <${oh} facts=${a.facts.margins} />
        </div>
      </div>
    </div>`}function nh({subject:n,loss:t,pairs:e,isShown:s}){let{isHidden:o,facts:i,trace:r,node:a,nodes:c}=n,{hinge:l,weights:h}=i.margins,{title:d,wish:f,none:p}=Mr[t],m=e&&{worse:A(e.worse.score),margin:String(e.margin),better:A(e.better.score),term:A(e.term)},g=r.split[a]===Et&&e?.better.isTraining&&e.worse.isTraining,$=[Et,Xt].includes(r.split[a]),w=`There is no pair here, since this ${c.noun}'s class is held out or unknown.`,y=`This pair is not in the loss, which knows only the classes of\
 training ${c.noun}s.`;return u`
    <section class=${z({loss:!0,[t]:!0,shown:s,missed:e?.term})} data-go=${e&&`loss=${t}`}>
      <p class="heading">
        <${e?"button":"span"} aria-pressed=${e&&s}><b>${d}</b><//>
        ${e?.isWorst&&u`<small class="faint">the worst pair</small>`}
        ${e&&!e.isWorst&&u`<${D} class="plain unsaved" change="loss=${t}&source=&against=">Show the worst pair<//>`}
      </p>
      <p class="wish">${f}</p>
      <p class="hinge">${l.slice(0,m&&!o?void 0:1).map(_=>u`<${ys} mathml=${_} texts=${m} />`)}</p>
      ${!e&&u`<small class="faint">${$||t==="graph"?p:w}</small>`}
      ${e&&t==="class"&&h.class>0&&!g&&u`<small class="faint aside">${y}</small>`}
    </section>`}function oh({facts:{sizes:n,usualSizes:t,weights:e,total:s}}){let o=be.filter(r=>!e[r]),i=[o.length<2&&"Each added loss is the mean over all pairs, heads and layers.",o.length===2&&"This run used neither loss. It is held to C-GAT's margins, so that the two compare.",o.length===1&&`This run did not use the ${o[0]} loss, and is held to C-GAT's margin for it.`,be.some(r=>n[r]!==t[r])&&`The margins are this run's own. GAT is held to ${t.class} and ${t.graph}.`];return u`
    <section class="total">
      <b>Training minimised</b>
      <${ys} mathml=${s} />
      <small class="faint">${i.filter(Boolean).join(" ")}</small>
    </section>`}var Dt=class{static key=()=>null;constructor(t,e,s,o){this.root=t,this.stage=e,this.signal=s,this.block=o,this.start(),at(t,s,()=>this.draw()),s.addEventListener("abort",()=>e.replace.answer(void 0))}start(){}follow(){}draw(){}};function Ue(n){function t({block:e}){let s=H(),{root:o,drawing:i}=pt((r,a)=>new n(r,s,a,e));return K(()=>{i.current.block=e,i.current.follow()}),u`<div ref=${o} ...${P(e)} />`}return({block:e})=>u`<${t} key=${JSON.stringify(n.key(e))} block=${e} />`}function Ys(n,{classes:t,
palette:e}){t.forEach((s,o)=>{let i=S("span",n);S("i",i,{className:"dot"}).style.background=e[o],i.append(s)})}var Er=1.9,ih=900,no=class extends we{reveal(){}drawSelection(t,e){let{painter:s,theme:o}=this,{spread:i,firstSpread:r}=this.paint;Object.assign(t,{strokeStyle:o.text,lineWidth:1.5});for(let[a,c]of[[r,[4,4]],[i,[]]])t.setLineDash(c),t.beginPath(),t.arc(...s.onScreen(0,0),a/Er*s.scaleX,0,2*Math.PI),t.stroke();super.drawSelection(t,e)}};function rh({points:n,extents:t},e){let s=n.length/t.length,[o,i,r]=[Math.floor(e),Math.ceil(e),e%1],a=(c,l)=>{let h=n[c*s+l]/127-1;return h*Math.abs(h)*t[c]/Er};return new Float32Array(
s).map((c,l)=>(1-r)*a(o,l)+r*a(i,l))}var Js=class extends Dt{static key=({graph:t,titles:e,clouds:s})=>[t,e,s];start(){this.lanes=S("div",this.root,{className:"lanes"}),this.legend=S("p",this.root,{className:"legend"}),this.signal.addEventListener("abort",()=>cancelAnimationFrame(this.gliding)),this.build(tt.of(this.stage.part(this.block.graph)))}follow(){let{stage:t,block:e}=this,s=tt.of(t.part(e.graph)),o=t.part(e.clouds[0]).spreads.map((r,a)=>String(a+1)),i=t.position("depth",o,e.depth);(xt()||
this.position===void 0||t.preview?.name==="depth")&&(this.position=i),this.glide(s,i,o.length,performance.now())}glide(t,e,s,o){cancelAnimationFrame(this.gliding);let i=performance.now(),r=(i-o)/ih*s;this.position=Math.min(Math.max(e,this.position-r),this.position+r),this.show(t),this.root.dataset.still=this.position===e,this.position!==e&&(this.gliding=requestAnimationFrame(()=>this.glide(t,e,s,i)))}show(t){let{stage:e,block:s,position:o}=this,{isMember:i}=e.part(s.members),r=t.places.get(e.nodes(
[])[0])??t.places.get(s.node),a=t.ids.length<t.total?`${t.ids.length.toLocaleString("en-US")} are drawn. `:"",c=i[r]?"":`The ringed ${t.noun} is in another component.`;this.views.forEach(({scene:l,figure:h,outline:d,look:f},p)=>{let m=e.part(s.clouds[p]),g=rh(m,o);i.forEach((y,_)=>y||_===r||g.fill(NaN,2*_,2*_+2));let $=m.spreads[Math.round(o)],w=[s.clouds[p],o,r].join();h.textContent=`spread ${A($,2)}`,l.update({...d,xy:g,digest:w,sample:a+c},{...f,spread:$,firstSpread:m.spreads[0],digest:w,nodesDigest:w},
[{place:r,x:g[2*r],y:g[2*r+1]}])}),this.root.dataset.drawn=Math.round(o)+1}build(t){let{stage:e,block:s}=this,o=t.ids.length,i={colour:Int32Array.from(t.labels,a=>a<0?t.classes.length:a),palette:t.palette,facts:[{label:"Class",text:a=>t.className(a)}],legend:[]};this.views=s.titles.map((a,c)=>{let l=S("section",this.lanes),h=S("p",l,{className:"heading"});S("b",h,{textContent:a}),S("span",h,{className:"outcome",textContent:s.accuracies[c]});let d=`${A(e.part(s.clouds[c]).spreads[0],2)} in layer \
1`,f=S("b",h,{className:"figure"});S("span",h,{className:"faint",textContent:d});let p=S("div",l,{className:"scene"}),m=({node:w})=>e.go(I({node:w,source:""})),g=p.view=new no(p,this.signal,m);at(g.stage,this.signal,()=>g.draw());let $={ids:t.ids,key:`${t.key} cloud`,source:[],target:[],offsets:new Int32Array(o+1),name:w=>t.label(w),label:`The features under ${a}`,radius:Math.min(.62/Math.sqrt(o),.04)};return{scene:g,figure:f,outline:$,look:i}});let r=t.classes.length&&t.labels.includes(-1);Ys(this.
legend,{...t,classes:r?[...t.classes,"unlabelled"]:t.classes});for(let[a,c]of Object.entries({circle:"the spread","circle earlier":"in layer 1"})){let l=S("span",this.legend,{textContent:c});l.prepend(S("i",l,{className:a}))}}};var Lr=.9,oo=32,ah=[1,4,12,32],ch={light:["#e9dfb4","#f0a868","#d0507a","#6d28d9","#1c0b45"],dark:["#33364a","#6d3fc4","#d0507a","#f7a75c","#fdf6c3"]};function lh(n){let t=n.map(e=>[1,3,5].map(s=>parseInt(e.slice(s,s+2),16)));return Array.from({length:oo},(e,s)=>{let o=s/(oo-1)*(n.length-1),[i,r]=[t[Math.floor(o)],t[Math.ceil(o)]];return`rgb(${i.map((a,c)=>Math.round(a+(r[c]-a)*(o%1)))})`})}function*hh(n,t,{k:e,hidden:s},o){let i=new Nt(n,t,{k:e??1/0});for(let r of i.complete()){if(r){let{hidden:a,
width:c}=i.layer(r),l=new Int16Array(a.length);for(let h=0;h<a.length;h+=c){let d=32767/(Math.sqrt(ft(a,h,a,h,c))||1/0);for(let f=0;f<c;f++)l[h+f]=Math.round(a[h+f]*d)}if(o.push(l),r>2&&(i.layers[r-2]=null),r===s)return}yield}}var Qs=class extends Dt{start(){this.lanes=S("div",this.root,{className:"lanes"}),this.legend=S("p",this.root,{className:"legend"}),this.directions=new Map,this.signal.addEventListener("abort",()=>this.directions.forEach(({task:t})=>t.cancel()))}follow(){let{stage:t,block:e}=this,
s=tt.of(t.part(e.parts.graph));String(e.lanes.map(({key:f})=>f))!==String(this.views?.map(({lane:f})=>f))&&this.build();let o=s.places.get(t.nodes([])[0])??s.places.get(e.node),i=Array.from({length:e.lanes[0].hidden},(f,p)=>String(p+1)),r=Math.round(t.position("depth",i,e.depth));this.wanted=r+1;let a=getComputedStyle(this.root).color.match(/\d+/g)[0]>128,c=lh(ch[a?"dark":"light"]),{component:l}=t.part(e.parts.components),h=Uint8Array.from(l,f=>f!==l[o]),d=e.lanes.map((f,p)=>{let m=f.similarity?
r:Math.min(r,this.run(f).length-1),g=this.cosines(f,s,o,m),{map:$,share:w}=this.views[p];if(w.ariaBusy=!g||m<r,w.textContent=g?`at layer ${m+1} so far\u2026`:"running\u2026",!g)return;let y=Uint8Array.from(g,b=>Math.round(Math.max(b,0)*(oo-1)));if($.showShades(s,o,{colour:y,palette:c,square:h,cosines:g,digest:[f.key,o,m,a].join()}),m<r)return;let _=g.filter(b=>b>Lr).length/g.length;return w.textContent=`${B(_,0)} above ${Lr}`,_});this.writeLegend(s,c,h.reduce((f,p)=>f+p,0)),t.replace.answer(d.includes(
void 0)?`Running ${R(r+1,"layer")}\u2026`:this.describe(s,r+1,d)),this.root.dataset.drawn=r+1}describe({noun:t},e,[s,o]){let[i,r]=this.block.lanes,c=`${`After ${R(e,"layer")} of ${i.title}`}, ${B(s,0)} of all ${t}s have almost the same features as the ringed one.`;if(!r)return c;if(!r.isControl)return`${c} Under ${r.title}, ${B(o,0)} do.`;let l=s>.5&&o<s/2?" So message passing has made them alike.":"";return`${c} Without links, ${B(o,0)} do.${l}`}cosines(t,e,s,o){let i=e.ids.length;if(t.similarity)
return e.ids[s]===this.block.node?this.stage.part(t.similarity).cosines.subarray(o*i,(o+1)*i):void 0;let r=this.run(t)?.[o],a=r?.length/i;return r&&Float32Array.from({length:i},(c,l)=>ft(r,l*a,r,s*a,a)/32767**2)}run(t){let{stage:e}=this;if(!this.directions.has(t.key)){let[s,o,i]=[t.parameters,this.block.parts.features,t.edges].map(h=>e.part(h));$t(i);let r=[],a=[...ah],c=hh(new Lt(t.network,s,o),i,t,r),l=()=>{let h=r.length>=a[0]&&a.shift(),d=r.length>=this.wanted&&this.views.some(({lane:f,share:p})=>f===
t.key&&p.ariaBusy==="true");(h||d)&&this.follow()};this.directions.set(t.key,{done:r,task:new le(c,()=>this.follow(),l)})}return this.directions.get(t.key).done}build(){let t=this.block.lanes.map(({key:e})=>e);for(let[e,{task:s}]of this.directions)t.includes(e)||(s.cancel(),this.directions.delete(e));this.lanes.replaceChildren(),this.views=this.block.lanes.map(({key:e,title:s})=>{let o=S("section",this.lanes),i=S("p",o,{className:"heading"});S("b",i,{textContent:s});let r=S("b",i,{className:"fig\
ure"}),a=S("div",o,{className:"scene"});return{lane:e,share:r,map:new Rt(a,this.stage,this.signal,()=>[])}})}writeLegend({noun:t},e,s){if(this.legendShown===`${e} ${s}`)return;this.legendShown=`${e} ${s}`,this.legend.replaceChildren();let o=S("span",this.legend,{className:"ramp",textContent:`Cosine with the ringed ${t}: 0 or less`}),i=S("span",o);for(let a of e)S("i",i).style.background=a;if(o.append("1"),!s)return;let r=S("span",this.legend);S("i",r,{className:"square"}),r.append(`Squares: ${s.
toLocaleString("en-US")} in other connected components, which no message reaches`)}};var dh=12,Zs=class extends Dt{static key=({film:t,lanes:e})=>[t,e];start(){this.lanes=S("div",this.root,{className:"lanes"}),this.legend=S("p",this.root,{className:"legend"}),this.film=this.stage.part(this.block.film),this.views=this.block.lanes.map(t=>this.build(this.stage.part(t))),Ys(this.legend,this.film)}follow(){let{film:t}=this;this.theme=ge(this.root),this.frame=this.stage.position("step",t.steps,this.block.step),this.draw()}build(t){let e=S("section",this.lanes),s=S("p",e,{className:"he\
ading"});S("b",s,{textContent:t.title});let o=S("span",s,{className:"caption"}),i=S("div",e,{className:"pictures"}),[r,a]=["The graph","The embedding"].map(c=>S("canvas",i,{role:"img",ariaLabel:`${c} under ${t.title}`}));return S("p",e,{className:"faint",textContent:`${t.about} ${this.film.sample}`}),{lane:t,caption:o,map:r,embedding:a}}draw(){let{film:t}=this;if(!t||!this.root.offsetWidth)return;let e=Math.round(this.frame);for(let{lane:s,caption:o,map:i,embedding:r}of this.views){o.textContent=
s.captions[e];let a=this.between(s.rgb);this.scatter(_t(i),t.xy,a,4);let c=_t(r),l=this.drawCorners(c);this.scatter(c,this.between(s.embedding).map(h=>h/127.5-1),a,l)}this.root.dataset.drawn=t.steps[e]}between(t){let e=t.length/this.film.steps.length,[s,o,i]=[Math.floor(this.frame)*e,Math.ceil(this.frame)*e,this.frame%1],r=new Float32Array(e);for(let a=0;a<e;a++)r[a]=t[s+a]+(t[o+a]-t[s+a])*i;return r}scatter(t,e,s,o){let{width:i,height:r}=t.canvas,a=i/t.width,c=t.getImageData(0,0,i,r),l=new Uint32Array(
c.data.buffer),h=Math.min(i,r)/2-o*a,d=Math.min(Math.max(.62*h/Math.sqrt(e.length/2),1.6*a),4*a);for(let f=0;f<e.length/2;f++){let[p,m]=[i/2+e[2*f]*h,r/2-e[2*f+1]*h],g=4278190080|s[3*f+2]<<16|s[3*f+1]<<8|s[3*f];for(let $=Math.ceil(m-d);$<=m+d;$++){let w=Math.sqrt(Math.max(d**2-($-m)**2,0));l.fill(g,$*i+Math.ceil(p-w),$*i+Math.floor(p+w)+1)}}t.putImageData(c,0,0)}drawCorners(t){let{corners:e,classes:s,palette:o}=this.film,{size:i,font:r,text:a,ground:c,grey:l}=this.theme;t.font=`${i}px ${r}`;let h=s.
length>dh?[]:s.map(y=>ph(y)),d=h.map(y=>Math.max(...y.map(_=>t.measureText(_).width))),[f,p]=[t.width/2,t.height/2],m=d.map((y,_)=>(f-y/2)/Math.abs(e[2*_])),g=Math.min(f-18,p-(h.length?20+2*i:18)),$=Math.max(Math.min(g,...m.map(y=>y-11)),g/2),w=(y,_)=>[f+e[2*y]*($+_),p-e[2*y+1]*($+_)];return t.strokeStyle=l,t.beginPath(),s.forEach((y,_)=>t.lineTo(...w(_,0))),t.closePath(),t.stroke(),s.forEach((y,_)=>{t.fillStyle=o[_],t.beginPath(),t.arc(...w(_,11),6,0,2*Math.PI),t.fill()}),Object.assign(t,{fillStyle:a,
strokeStyle:c,lineWidth:4,lineJoin:"round",textAlign:"center"}),h.forEach((y,_)=>{let[b,k]=w(_,11),N=e[2*_+1]>0?k-10-(y.length-1)*i:k+7+i;y.forEach((T,L)=>{t.strokeText(T,b,N+L*i),t.fillText(T,b,N+L*i)})}),Math.min(f,p)-$}};function ph(n){let[t,...e]=n.split(" ");return(n.length>10&&e.length?[t,e.join(" ")]:[n]).map(s=>rt(s,14))}var[Nr,fh,io]=[0,1,2],Cr=["#8b93a355","#8b5cf6","#e69f00"];function uh(n,t){let e=$t(n),s=new Int32Array(e.length-1).fill(-1),[o,i]=[[t],[]];s[t]=0;for(let r of o){i[s[r]]=(i[s[r]]??0)+1;for(let a=e[r];a<e[r+1];a++)s[n.source[a]]>=0||(s[n.source[a]]=s[r]+1,o.push(n.source[a]))}return{hops:s,counts:i}}var tn=class extends Dt{start(){this.map=new Rt(S("div",this.root,{className:"scene"}),this.stage,this.signal,()=>[])}follow(){let{stage:t,block:e}=this,[s,o]=[tt.of(t.part(e.parts.graph)),t.part(e.
parts.edges)],i=(e.reach?void 0:s.places.get(t.nodes([])[0]))??s.places.get(e.node),r=Number(t.value("reach")??e.hops),{hops:a,counts:c}=t.part(e.reach)??uh(o,i),l=Uint8Array.from(a,p=>p<0||p>r?Nr:p<r?fh:io),h=["out of reach","reached earlier",`${R(r,"hop")} away`];this.map.draw(s,o,e.parts.graph+e.parts.edges,[s.ids[i]],{colour:l,palette:Cr,large:l.map(p=>p!==Nr),square:l.map(p=>p===io),facts:[{label:"Hops",text:p=>a[p]<0?"never arrives":a[p]}],legend:h.map((p,m)=>({label:p,colour:Cr[m],mark:m===
io?"square":void 0})),nodesDigest:[e.parts.edges,i,r].join()});let d=c.slice(0,r+1).reduce((p,m)=>p+m),f=r<c.length-1||d===s.total?"":" No number of hops reaches the others.";t.replace.answer(`With ${R(r,"layer")}, the ringed ${s.noun} can hear from ${R(d,s.noun)}, itself included. That is ${B(d/s.total)} of the graph.${f}`),this.root.dataset.drawn=r}};var xe=[..."ABCDEFGHIJKL"],Ut=4,sn=9.9,zt=30,mh=["w","w_target","a","a_source","a_target"],Gt=(n,t,e)=>Math.min(Math.max(n,t),e),ae=(n,t,e=2)=>Number(Gt(n,-t,t).toFixed(e)),ro=(n,t)=>[n,t].sort().join(""),Ir=n=>n.split(",").map(Number);function ze({defaults:n,grammar:t},e){let s={};for(let g of`${n}/${e}`.split("/").filter(Boolean)){let[$,w=""]=g.split(/:(.*)/s);if(!Object.hasOwn(t,$))throw new SyntaxError(`A board has no part '${rt($,20)}'. Its 12 nodes are A to L.`);if(!new RegExp(`^(${t[$].pattern}\
)$`).test(w))throw new SyntaxError(`${$} must be ${t[$].meaning}.`);s[$]=w}let o={};for(let g of xe.filter($=>(s[$]??"none")!=="none")){let[$,w,y,..._]=Ir(s[g]);o[g]={features:[$,w],label:y,place:_}}let{scoring:i,k:r,softmax:a,attend:c,target:l,source:h}=s,d=s.links==="none"?[]:s.links.split(","),f=[...d.join(""),l,h].find(g=>!o[g]);if(f)throw new SyntaxError(`The board has no node ${f}.`);let p=[...new Set(d.filter(([g,$])=>g!==$).map(([g,$])=>ro(g,$)))],m=Object.fromEntries(mh.map(g=>[g,Ir(s[g])]));
return{nodes:o,links:p,parameters:m,scoring:i,k:r,softmax:a,attend:c,layers:Number(s.layers),target:l,source:h}}function Pr({nodes:n,links:t,parameters:e,layers:s,...o}){let i=a=>a?[...a.features,a.label,...a.place]:"none",r={...Object.fromEntries(xe.map(a=>[a,i(n[a])])),links:t.length?[...t].sort():"none",...e,...o,layers:Math.ceil(s)};return Object.entries(r).map(([a,c])=>`${a}:${c}`)}function Rr(n,t){let e=new Set(Pr(t));return Pr(n).filter(s=>!e.has(s)).join("/")}var J=n=>Object.keys(n.nodes).
sort(),St=(n,t,e)=>n.links.includes(ro(t,e));function Jt(n){let t=[];for(let e of J(n)){let s=t.filter(o=>n.attend==="all"||o.some(i=>St(n,e,i)));t=[...t.filter(o=>!s.includes(o)),[...s.flat(),e]]}return t}var Ot=(n,t,e)=>({...n,nodes:{...n.nodes,[t]:{...n.nodes[t],...e}}}),Ge=(n,t,e,s)=>({...n,parameters:{...n.parameters,[t]:n.parameters[t].map((o,i)=>i===e?s:o)}});function nn(n,t){let e=[n.source,...J(n)].find(s=>St(n,t,s));return{...n,target:t,source:e??t}}function on(n,t,e){let s=ro(t,e),o=n.
links.includes(s)?n.links.filter(i=>i!==s):[...n.links,s];return{...n,links:o,target:t,source:e}}function ao(n,t){let e=xe.find(c=>!n.nodes[c]),s=Object.values(n.nodes),o=c=>c.flatMap(l=>c.map(h=>[l,h])),[i,r]=[s.map(c=>c.features),s.map(c=>c.place)],a=en(o([-3,-2,-1,0,1,2,3]),i);return t??=en(o([5,20,35,50,65,80,95]),r),nn(Ot(n,e,{features:a,label:1,place:t}),e)}function en(n,t){let e=([s,o])=>Math.min(...t.map(i=>Math.hypot(i[0]-s,i[1]-o)));return n.reduce((s,o)=>e(o)>e(s)?o:s)}function Dr(n){
let{[n.target]:t,...e}=n.nodes,s={...n,nodes:e,links:n.links.filter(o=>!o.includes(n.target))};return nn(s,J(s)[0])}var Fr={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]};function ke(n,t,e){function s(o){if(o.button||!o.isPrimary||o.target instanceof HTMLInputElement)return;let i=o.currentTarget,r=new AbortController,a,c=(l,h)=>i.addEventListener(l,h,{signal:r.signal,capture:!0});i.setPointerCapture(o.pointerId),c("pointermove",({clientX:l,clientY:h,pointerId:d})=>{let f=[l-o.clientX,h-o.clientY];(a!==void 0||Math.hypot(...f)>5)&&d===o.pointerId&&t(a=n(f))}),c("pointerup",()=>a!==void 0&&e(
a)),c("pointercancel",()=>t(void 0)),c("click",l=>{a!==void 0&&(l.preventDefault(),l.stopImmediatePropagation())}),c("lostpointercapture",()=>setTimeout(()=>r.abort()))}return{onPointerDown:s}}function Se(n){function t(e){!Fr[e.key]||e.altKey||e.metaKey||(e.preventDefault(),n(Fr[e.key]))}return{onKeyDown:t,"data-arrows":!0}}var Ve=.05;function Qt(n,t){let e=J(t),s=e.map(l=>e.filter(h=>l===h||t.attend==="all"||St(t,l,h))),o=U(e.length+1).map(l=>s.slice(0,l).flat().length),i={source:s.flat().map(l=>e.indexOf(l)),offsets:o},r=new Nt(gh(n,t),i,{k:Number(t.k)||1/0});Array.from(r.complete());let a=l=>Object.fromEntries(e.map((h,d)=>[h,l(d)])),c=l=>a(h=>[l[2*h],l[2*h+1]]);return r.layers.map(({z:l,zTarget:h,scores:d,kept:f,weights:p,hidden:m},g)=>{let $=w=>({score:d?.[w],weight:p[w],isKept:!!f[w]});return{input:c(g?r.layers[g-
1].hidden:r.network.features.values),messages:c(l),queries:c(h),edges:a(w=>Object.fromEntries(s[w].map((y,_)=>[y,$(o[w]+_)]))),output:c(m)}})}function gh(n,t){let[e,s]=[J(t),U(Math.ceil(t.layers))],o={scoring:t.scoring,renormalize:!0,skipsSoftmax:t.softmax==="off",scaling:{},layers:s.map(()=>({heads:1,channels:2,concat:!1}))},i={};for(let r of n.scorings[t.scoring].parameters){let a=t.parameters[r];for(let c of s)i[`layers.${c}.${r}`]=a.length===4?[a[0],a[2],a[1],a[3]]:a}return new Lt(o,i,{offsets:U(
e.length+1).map(r=>2*r),columns:Int32Array.from(e.flatMap(()=>[0,1])),values:Float64Array.from(e.flatMap(r=>t.nodes[r].features))})}var Mt=n=>!!Wt(n.scoring).score,dt=n=>Mt(n)&&n.softmax==="on",ce=n=>String(n.parameters.w)==="1,0,0,1",vt=(n,t)=>q(Object.values(n.edges[t]).map(({weight:e})=>e)),At=(n,t)=>Math.hypot(n[0]-t[0],n[1]-t[1]),qe=n=>n.every(t=>Math.abs(t)<=Ut);function rn(n,t){let e=Jt(n).flatMap(s=>s.flatMap(o=>s.map(i=>At(t[o],t[i]))));return Math.max(...e)}function an(n,t){let e=J(n),
s=i=>e.filter(r=>n.nodes[r].label!==n.nodes[i].label),o=e.flatMap(i=>s(i).map(r=>t.edges[i][r]?.weight??0));return q(o)/q(e.map(i=>vt(t,i)))}var $h=1,co=.01,wh=[.04,.02,.1,.3],yh=60,lo=n=>n.length?q(n)/n.length:0;function ho(n,t){let[{edges:e}]=Qt(n,{...t,attend:"all",k:"all",layers:1}),[s,o,i]=[J(t),[],[]];for(let r of s){let a=(d,f)=>Math.max(0,e[r][f].score+$h-e[r][d].score),c=s.filter(d=>d===r||St(t,r,d)),l=s.filter(d=>!c.includes(d)),h=c.filter(d=>t.nodes[d].label!==t.nodes[r].label);for(let d of c.filter(f=>!h.includes(f)))d!==r&&l.length&&o.push(lo(l.map(f=>a(d,f)))),i.push(...h.map(f=>a(d,f)))}return[lo(o),lo(i)]}function cn(n,t){
let e=a=>q(ho(n,a)),s=n.scorings[t.scoring].parameters.flatMap(a=>t.parameters[a].map((c,l)=>{let[h,d]=[co,-co].map(f=>e(Ge(t,a,l,c+f)));return{name:a,place:l,value:c,slope:(h-d)/(2*co)}})),o=Math.hypot(...s.map(({slope:a})=>a))||1,i=a=>s.reduce((c,{name:l,place:h,value:d,slope:f})=>Ge(c,l,h,ae(d-a*f/o,sn)),t),r=e(t);return wh.map(i).find(a=>e(a)<r-1e-5)}function*Hr(n,t){let e=cn(n,t);for(let s=0;e&&s<yh;s++)yield e,e=cn(n,e)}var _h=1e5;function st(n,t=2){return Number.isFinite(n)?Math.abs(n)<_h?A(n,t):n.toExponential(1).replace("+","").replace("-","\u2212"):"overflow"}var po=n=>st(n).replace(/\.00$|(\.\d)0$/,"$1"),bt=n=>`(${n.map(po).join(", ")})`;function Wr(n,t){let e=t[t.length-1];return Object.values(e.output).flat().every(Number.isFinite)?t.length>1?bh(n,t):vh(n,e):`After ${R(t.length,"layer")}, the features have grown too large for the computer's numbers.`}function vh(n,t){let{target:e}=n,s=Object.values(t.edges[e]).
filter(({isKept:r})=>r),o=`It moves ${e} from ${bt(t.input[e])} to ${bt(t.output[e])}`;if(dt(n)&&s.length===1)return`${o}, which is the only message that ${e} takes.`;if(dt(n))return`${o}, a weighted mean of ${s.length} messages.`;let i=Mt(n)?"Without the softmax,":"Under GCN,";return`${o}. ${i} ${e}'s weights add up to ${st(vt(t,e))}.`}function bh(n,t){let[e,s]=[t[0].input,t[t.length-1].output].map(r=>rn(n,r)),o=`After ${t.length} layers,`;if(!n.links.length&&n.attend!=="all")return`${o} no two\
 nodes have mixed, because none are linked.`;if(dt(n)&&ce(n)&&s<Ve){let{length:r}=Jt(n);return`${o} ${r>1?`each of the ${r} connected components`:"the whole graph"} has shrunk to a point.`}let i=`${o} connected nodes are at most ${st(s)} apart, against ${st(e)} at first.`;return dt(n)?ce(n)?i:`${i} W also reshapes the plane each time.`:`${i} These weights make a sum, not a mean.`}var xh=50,kh=70;function ut({children:n,...t}){return u`<div class="block Button"><button ...${t}>${n}</button></div>`}function Br({setup:n,editor:t,board:e}){let s=(i,r,a,c)=>u`
    <div class="Choice" title=${c?"A GCN has no scores.":""}>
      <span class="label">${i}</span>
      <div class="segments" role="radiogroup" aria-label=${i}>
        ${a.map(([l,h=l])=>u`
          <button role="radio" aria-checked=${!c&&e[r]===l} disabled=${c}
            onClick=${()=>t.commit({...e,[r]:l})}>${h}</button>`)}
      </div>
    </div>`,o=Object.entries(n.scorings).map(([i,{title:r}])=>[i,r]);return u`
    ${s("Score","scoring",o)}
    ${s("Top-K","k",[["all"],["1"],["2"],["3"],["4"]],!Mt(e))}
    ${s("Softmax","softmax",[["on"],["off"]],!Mt(e))}
    ${s("Attend to","attend",[["neighbours"],["all","every node"]])}`}function Kr({editor:n,label:t,value:e,limit:s,boardWith:o}){let i=ke(([a])=>o(ae(e+a/xh,s,1)),n.preview,n.commit);function r({target:a}){let c=Number.isFinite(a.valueAsNumber)?ae(a.valueAsNumber,s):e;a.value=String(c),n.commit(o(c))}return u`
    <label class="entry" ...${i}>
      <span aria-hidden="true">${po(e)}</span>
      <input class="unsaved" type="number" step="0.1" min=${-s} max=${s} aria-label=${t} value=${e}
        onFocus=${a=>a.target.select()} onChange=${r} />
    </label>`}function Ur({setup:n,editor:t,board:e}){let{target:s}=e,o=(d,f)=>e.parameters[d].map((p,m)=>u`
      <${Kr} editor=${t} label=${f(m)} value=${p} limit=${sn}
        boardWith=${g=>Ge(e,d,m,g)} />`),i=(d,f,p)=>u`
    <div class="parameter"><i>${d}</i><div class="entries">${f}</div>${p&&u`<small>${p}</small>`}</div>`,r=(d,f,p)=>i(f,o(d,m=>`${f}, row ${1+(m>>1)}, column ${1+m%2}`),p),a=(d,f)=>i(u`a<sub>${f}</sub>`,o(d,p=>`${f?`The ${f}'s a`:"a"}, entry ${p+1}`)),{features:c}=e.nodes[s],l=c.map((d,f)=>u`
    <${Kr} editor=${t} label="Feature ${f+1} of ${s}" value=${d} limit=${Ut}
      boardWith=${p=>Ot(e,s,{features:c.map((m,g)=>g===f?p:m)})} />`),h=d=>n.scorings[e.scoring].parameters.includes(d);return u`
    <h2>Numbers <small class="unsaved">Drag one sideways, or tap and type.</small></h2>
    <div class="boxes">
      ${r("w","W","makes messages")}
      ${h("w_target")&&r("w_target","W\u2032","for the target")}
      <div class="vectors">
        ${h("a")&&a("a")}
        ${h("a_target")&&a("a_target","target")}
        ${h("a_source")&&a("a_source","source")}
        ${i(u`h<sub>${s}</sub>`,l)}
      </div>
    </div>`}function zr({setup:n,editor:t,board:e,layers:s}){let o=ct(()=>Mt(t.saved)&&!!cn(n,t.saved),[t.saved]);if(!Mt(e))return u`<p class="faint">A GCN has no scores, so it has no margin losses.</p>`;let[i,r]=ho(n,e).map(l=>u`<b class="outcome">${A(l,2)}</b>`),a=t.playing==="learning",c=()=>a?t.commit(e):t.play("learning",Hr(n,e),kh);return u`
    <p>
      C-GAT's graph loss is ${i}, and its class loss ${r}.
      ${" "}<b class="outcome">${B(an(e,s[0]),0)}</b> of attention crosses classes.
    </p>
    ${(o||a)&&u`<${ut} title="Lower both losses" onClick=${c}>${a?"Stop":"Learn"}<//>`}`}var Gr=.01;function Vr({board:n,layer:t},e,s){let o=t.edges[e][s]?.weight??0;return dt(n)?[o>.5,`${e} gives ${s} ${st(o)}.`]:[!1,"This needs the softmax."]}function qr({layer:n}){let[t,e]=["A","B"].map(s=>{let o=n.edges[s].C?.weight-n.edges[s].D?.weight;return o>Gr?"C":o<-Gr?"D":"neither"});return{ofA:t,ofB:e,text:`A prefers ${t}, and B prefers ${e}.`}}function jr({setup:n,board:t,start:e,layer:s}){let{features:o}=e.nodes.G,i=Qt(n,Ot(t,"G",{features:o}))[Math.ceil(t.layers)-1],[r,a]=[At(t.nodes.
G.features,o),At(s.output.A,i.output.A)],c=r?`, or ${B(a/r,0)} as far`:"";return{far:r,near:a,text:`G has moved ${st(r)}, and A ${st(a)}${c}.`}}var Xr=n=>n.scoring==="dot"&&n.attend==="all"&&n.k==="all"&&dt(n),Sh={favoursD:n=>Vr(n,"C","D"),landsLeft:({board:n,layer:{output:t}})=>[!ce(n)&&t.C[0]<-Ve,`C lands at ${bt(t.C)}.`],blowsUp:({board:n,layer:t})=>[n.softmax==="off"&&!qe(t.output.A),`A lands at ${bt(t.output.A)}.`],comesBack:({board:n,layer:t})=>[n.softmax==="off"&&qe(t.output.A),`A's weigh\
ts add up to ${st(vt(t,"A"))}, and A lands at ${bt(t.output.A)}.`],bothPreferD(n){let{ofA:t,ofB:e,text:s}=qr(n);return n.board.scoring==="gat"?[t==="D"&&e==="D",s]:[!1,"Choose the score GAT."]},disagree(n){let{ofA:t,ofB:e,text:s}=qr(n);return[["CD","DC"].includes(t+e),s]},collapses({board:n,layer:t}){let e=rn(n,t.output);return!dt(n)||!ce(n)?[!1,"This needs the softmax, and the identity as W."]:[n.links.length>0&&e<Ve,`Connected nodes are at most ${st(e)} apart.`]},staysApart({setup:n,board:t}){
if(!dt(t)||!ce(t))return[!1,"This needs the softmax, and the identity as W."];if(!Jt(t).some(o=>o.includes("A")&&o.includes("E")))return[!1,"A and E must stay connected."];let{output:e}=Qt(n,{...t,layers:zt})[zt-1],s=At(e.A,e.E);return[Number(t.k)>=2&&s>1,`After 30 layers, A and E are ${st(s)} apart.`]},turnsAway({board:n,layer:t}){let e=an(n,t);return[n.k==="all"&&e<.1,`${B(e,0)} goes to the other class.`]},dropsOtherClass({board:n,layer:t}){let e=J(n).flatMap(s=>J(n).filter(o=>t.edges[s][o]?.isKept&&
n.nodes[s].label!==n.nodes[o].label));return[Number(n.k)>=2&&!e.length,`It keeps ${R(e.length,"edge")} between the classes.`]},movesG(n){let{far:t,near:e,text:s}=jr(n);return[t>=3&&e<.15*t,s]},hearsG(n){let{far:t,near:e,text:s}=jr(n);return t?[n.board.links.some(([i,r])=>!St(n.start,i,r))&&e>=.145*t,s]:[!1,"First drag G away in the feature plane."]},isTransformer({setup:n,board:t}){let e=t.attend==="all"?"every node":"its neighbours",s=t.k==="all"&&dt(t)?"":" It also needs the softmax, and no to\
p-K.";return[Xr(t),`The score is ${n.scorings[t.scoring].title}, and a node attends to ${e}.${s}`]},queriesF:n=>Xr(n.board)?Vr(n,"A","F"):[!1,"Choose the dot product, and attend to every node."]};function fo(n,t,e,s){let o=J(s).find(r=>!e.nodes[r]);if(o)return[!1,`This challenge needs node ${o}. Press Undo or Reset.`];let i=Qt(n,e);return Sh[t.check]({setup:n,board:e,start:s,layer:i[i.length-1]})}function Yr(n,{scene:t,start:e,saved:s}){let[o,i]=Z({}),[r]=Z(new Set),a=o[t.name]??0,c=t.goals.at(a),l=ct(()=>!!(c&&fo(n,c,s,e)[0]),[c?.check,s]),h=a===t.goals.length-1;return l&&h&&r.add(t.name),{place:a,goal:c,isMet:l,isLast:h,solved:r,moveTo:f=>i({...o,[t.name]:f})}}function Jr({setup:n,editor:t,progress:e}){let s=()=>(e.moveTo(0),t.open(t.scene.name));return u`
    <div class="scenes unsaved">
      <div class="choices" role="group" aria-label="Scenes">
        ${n.scenes.map(({name:o,title:i,goals:r},a)=>u`
          <button aria-pressed=${o===t.scene.name} onClick=${()=>o!==t.scene.name&&t.open(o)}>
            ${r.length>0&&u`<b class=${z({solved:e.solved.has(o)})}>${e.solved.has(o)?"\u2713":a+1}</b>`}
            <span>${i}</span>
          </button>`)}
      </div>
      <${ut} disabled=${!t.canUndo} onClick=${t.undo}>Undo<//>
      <${ut} onClick=${s}>Reset<//>
    </div>`}function Qr({setup:n,editor:t,board:e,progress:s}){let{scene:o,start:i}=t,{goal:r,place:a,isMet:c,isLast:l}=s,[h,d]=Z(!1);if(K(()=>d(!1),[r?.check]),!r)return u`<div class="challenge unsaved"><p>${o.about}</p></div>`;let f=n.scenes[n.scenes.findIndex(({name:y})=>y===o.name)+1];function p(y){l?t.open(f.name):s.moveTo(a+1);let{top:_}=y.target.closest(".Playground").getBoundingClientRect();_<0&&y.target.closest(".Playground").scrollIntoView()}function m(){let y=o.goals.slice(0,a+1).map(
({solution:_})=>_);t.commit(ze(n,[o.board,...y].join("/")))}let[g,$]=c?[l?"Next scene":"Next",p]:h?["Show me",m]:["Hint",()=>d(!0)],w=h?u`${r.task} <em>${r.hint}</em>`:r.task;return u`
    <div class=${z({challenge:!0,unsaved:!0,met:c})}>
      <p aria-live="polite">
        <b>${c?"\u2713 Done.":`Step ${a+1} of ${o.goals.length}.`}</b>
        ${" "}${c?r.learnt:u`${a===0&&u`<span class="about">${o.about} </span>`}<span class="task">${w}</span>`}
      </p>
      <output aria-live="off">${fo(n,r,e,i)[1]}</output>
      <${ut} class=${c?"primary":""} onClick=${$}>${g}<//>
    </div>`}function uo(n,t){let e=t.value("scene"),s=n.scenes.find(r=>r.name===e),o=s??n.scenes[0],i=ze(n,o.board);try{if(e&&!s)throw new SyntaxError(`There is no scene '${rt(e,20)}'.`);return{scene:o,start:i,saved:ze(n,`${o.board}/${t.value("board")??""}`),problem:""}}catch(r){if(!(r instanceof SyntaxError))throw r;return{scene:o,start:i,saved:i,problem:r.message}}}function Zr(n){let t=H(),e=I({scene:t.value("scene")??"",board:t.value("board")??""}),{scene:s,start:o,saved:i,problem:r}=ct(()=>uo(n,t),[e]),
[a,c]=Z(void 0),[l,h]=Z(""),d=W(0),f=W([]).current,p=a??i;function m(){clearInterval(d.current),h(""),c(void 0)}K(()=>m,[e]);function g(w,y=!0){m(),y&&!t.holds(w)&&f.push(e),t.go(w)}let $=w=>I({scene:s.name,board:Rr(w,o)});return{scene:s,start:o,saved:i,problem:r,board:p,playing:l,canUndo:f.length>0||!!l,undo:()=>l?m():g(f.pop()??e,!1),open:w=>g(I({scene:w,board:""})),commit:w=>g($(w)),choose:w=>g($(w),!!l),preview(w){m(),c(w)},play(w,y,_){let b=p;clearInterval(d.current),h(w),d.current=setInterval(
()=>{let{done:k,value:N}=y.next();k?g($(b)):c(b=N)},_)}}}var mo=1.05;function ln(){let n=W(null),[t,e]=Z({width:300,height:300,em:16});return K(()=>{let s=new AbortController,o=()=>{let{clientWidth:i,clientHeight:r}=n.current;e({width:i,height:r,em:parseFloat(getComputedStyle(n.current).fontSize)})};return o(),at(n.current,s.signal,o),()=>s.abort()},[]),{root:n,...t}}var je=([n,t])=>({left:`${n}px`,top:`${t}px`}),Oe=(n,t,e)=>n.map((s,o)=>s+e*(t[o]-s));function hn({panel:{setup:n,editor:t,board:e},name:s,at:o,about:i,isLit:r,...a}){let{label:c}=e.nodes[s],
l={target:s===e.target,source:s===e.source,lit:r};return u`
    <button class=${z({disc:!0,[`class-${c}`]:!0,...l})} data-node=${s}
      style=${{...je(o),background:n.colours[c-1]}}
      aria-label=${`${s}, class ${c}${i}`} aria-pressed=${l.target}
      onClick=${()=>t.choose(nn(e,s))} ...${a}>${s}</button>`}function dn({from:n,to:t,width:e,gap:s=0,kind:o}){let i=At(n,t),[r,a,c]=[i-s,6+1.2*e,3+.8*e];if(!(r>a))return null;let l=Math.atan2(t[1]-n[1],t[0]-n[0])*180/Math.PI;return u`
    <g class="pointer ${o}" transform="translate(${n}) rotate(${l})">
      <line x2=${r-a+1} stroke-width=${e} />
      <polygon points="${r},0 ${r-a},${c} ${r-a},${-c}" />
    </g>`}function ta(n){let t=(o,i,r)=>(i[0]-o[0])*(r[1]-o[1])>(i[1]-o[1])*(r[0]-o[0]);function e(o){let i=[];for(let r of o){for(;i.length>1&&!t(i[i.length-2],i[i.length-1],r);)i.pop();i.push(r)}return i.slice(0,-1)}let s=[...n].sort((o,i)=>o[0]-i[0]||o[1]-i[1]);return[...e(s),...e(s.reverse())]}var go=99,Oh=4,Mh=[[0,-1.9],[0,1.9],[3.4,0],[-3.4,0]],ea=n=>n.map(t=>Math.round(Gt(t,0,go)));function sa(n){let{editor:t,board:e,layer:s,isHidden:o}=n,{root:i,width:r,height:a,em:c}=ln(),[l,h]=Z(void 0),{target:d,source:f}=e,p=J(e),[m,g]=[[2.2*c,2*c],[r-4.4*c,a-4*c]],$=T=>e.nodes[T].place.map((L,F)=>m[F]+L/go*g[F]),w=T=>ea(T.map((L,F)=>(L-m[F])/g[F]*go));function y(T){function L(v){let O=$(T).map((M,C)=>M+v[C]),x=p.find(M=>M!==T&&At($(M),O)<2*mo*c);return{other:x,next:x?on(e,T,x):Ot(e,T,{place:w(
O)})}}let F=v=>ea(e.nodes[T].place.map((O,x)=>O+Oh*v[x]));return{...Se(v=>t.commit(Ot(e,T,{place:F(v)}))),...ke(L,v=>(h(v?.other),t.preview(v?.next)),v=>(h(void 0),t.commit(v.next)))}}function _([T,L]){let[[F,v],[O,x]]=[$(T),$(L)],[M,C]=L===d?[L,T]:[T,L];return u`
      <g class="link" data-link=${T+L} onClick=${()=>t.choose({...e,target:M,source:C})}>
        <line class="reach" ...${{x1:F,y1:v,x2:O,y2:x}} />${M!==d&&u`<line ...${{x1:F,y1:v,x2:O,y2:x}} />`}
      </g>`}function b(){let[T,L]=$(d),v=Object.keys(s.edges[d]).filter(M=>M!==d).flatMap(M=>[.3,.55,1].map(C=>Oe([T,L],$(M),C))),O=Mh.map(([M,C])=>[T+M*c,L+C*c]),x=O.filter(([M,C])=>M>2*c&&M<r-2*c&&C>0&&C<a);return en(x.length?x:O,v)}let k=Object.entries(s.edges[d]).map(([T,{weight:L,isKept:F}])=>{let v=z({chosen:T===f,dropped:!F&&!o}),O=o?.2:L/vt(s,d)||0,x=o?"?":F?st(L):"dropped",[M,C]=[$(T),$(d)],G=T===d?b():Oe(M,C,.46);return{arrow:u`<${dn} from=${M} to=${C} width=${1.5+.7*c*O} gap=${mo*c+5} kind="weighted ${v}" />`,
label:u`
        <button class="weight ${v}" data-source=${T} style=${je(G)} aria-label="From ${T} to ${d}: ${x}"
          onClick=${()=>t.choose({...e,source:T})}>${T===d?`itself ${x}`:x}</button>`}});function N({target:T,currentTarget:L,offsetX:F,offsetY:v}){T===L&&p.length<xe.length&&t.commit(ao(e,w([F,v])))}return u`
    <h2>Graph <small class="unsaved">Tap to add. Drag onto a node to link.</small></h2>
    <div class="drawing" ref=${i}>
      <svg onClick=${N}>${e.links.map(_)}${k.map(({arrow:T})=>T)}</svg>
      ${p.map(T=>u`
        <${hn} key=${T} panel=${n} name=${T} at=${$(T)} about="" isLit=${T===l} ...${y(T)} />`)}
      ${k.map(({label:T})=>T)}
    </div>
    <${Ah} ...${n} />`}function Ah({editor:{commit:n},board:t}){let{target:e,source:s}=t,o=J(t),i=o.filter(a=>a!==e&&!St(t,e,a)),r=St(t,e,s);return u`
    <div class="tray unsaved">
      <${ut} disabled=${o.length===xe.length} onClick=${()=>n(ao(t))}>Add<//>
      <select aria-label="Link ${e} to" value="" disabled=${!i.length}
        onChange=${a=>n(on(t,e,a.target.value))}>
        <option value="" hidden>Link</option>
        ${i.map(a=>u`<option key=${a} value=${a}>${e}–${a}</option>`)}
      </select>
      <${ut} disabled=${!r} onClick=${()=>n(on(t,e,s))}>
        ${r?`Cut ${e}\u2013${s}`:"Cut"}
      <//>
      <${ut} title="Give ${e} the other class"
        onClick=${()=>n(Ot(t,e,{label:3-t.nodes[e].label}))}>Class<//>
      <${ut} disabled=${o.length===1} onClick=${()=>n(Dr(t))}>Remove ${e}<//>
    </div>`}var Th=8,Eh=.62;function na(n,t){return n<999.5?t<=Th?st(n,n<9.995?2:0):n<.995?st(n).slice(1):st(n,n<9.95?1:0):Number.isFinite(n)?n.toExponential(0).replace("+",""):"\u221E"}function oa({editor:n,board:t,layer:e,isHidden:s}){let o=W(null),i=J(t),r=Se(([l,h])=>{let d=(m,g)=>i[Gt(i.indexOf(m)+g,0,i.length-1)],[f,p]=[d(t.target,h),d(t.source,l)];n.choose({...t,target:f,source:p}),o.current.querySelector(`[data-edge=${f}${p}]`).focus()});function a(l,h){let d=e.edges[l][h],f=l===t.target&&h===t.source,
p=d?s?.1:d.weight/vt(e,l)||0:0,m=d?s?"?":d.isKept?na(d.weight,i.length):"\xD7":"";return u`
      <button class=${z({pair:!0,edge:d,chosen:f,dark:p>Eh})} data-edge=${l+h}
        style=${{"--share":p}} tabindex=${f?0:-1} aria-label="From ${h} to ${l}: ${m||"no edge"}"
        onClick=${()=>n.choose({...t,target:l,source:h})}>${m}</button>`}let c=Object.values(e.edges).some(l=>Object.values(l).some(({isKept:h})=>!h));return u`
    <h2>Attention <small>A row is one node's weights.${c&&!s&&" \xD7 is dropped."}</small></h2>
    <div class="cells" ref=${o} style=${{"--nodes":i.length}} ...${r}>
      <div>
        <b />${i.map(l=>u`<b class=${z({chosen:l===t.source})}>${l}</b>`)}
        <span class="sum">sum</span>
      </div>
      ${i.map(l=>u`
        <div key=${l} class=${z({chosen:l===t.target})}>
          <b>${l}</b>${i.map(h=>a(l,h))}
          <span class="sum outcome">${na(vt(e,l),i.length)}</span>
        </div>`)}
    </div>`}var Ft=Ut+.4,Lh=30,Nh=400;function Ch(n,t){let e=t.map((s,o)=>Math.abs(s)>Ft?(Gt(s,-Ft,Ft)-n[o])/(s-n[o]):1);return Oe(n,t,Math.min(...e))}function Ih({board:n,layers:t},e){let s=[n.nodes[e].features];for(let[o,{input:i,output:r}]of t.entries()){let a=Oe(i[e],r[e],Math.min(n.layers-o,1));if(!a.every(Number.isFinite)||(s.push(Ch(i[e],a)),a.some(c=>Math.abs(c)>Ft)))break}return s}function ia(n){let{setup:t,editor:e,board:s,layer:o}=n,{root:i,width:r,height:a,em:c}=ln(),{target:l}=s,h=J(s),[d,f]=[2.2*
c,1],[p,m]=[r-d-1,a-2.2*c],g=[p/(2*Ft),m/(2*Ft)],$=([E,V])=>[d+(E+Ft)*g[0],f+(Ft-V)*g[1]],w=E=>E.map($).join(" ");function y(E){let[V,nt]=s.nodes[E].features,Tt=(Ae,Te)=>Ot(s,E,{features:[V+Ae,nt-Te].map(ka=>ae(ka,Ut,1))});return{...Se(([Ae,Te])=>e.commit(Tt(Ae/2,Te/2))),...ke(([Ae,Te])=>Tt(Ae/g[0],Te/g[1]),e.preview,e.commit)}}let _=Object.fromEntries(h.map(E=>[E,Ih(n,E)])),b=E=>_[E][_[E].length-1],k=s.layers>1,N=h.filter(E=>o.edges[l][E]?.isKept&&o.messages[E].every(Number.isFinite)),T=N.map(E=>o.
messages[E]),L=k?Jt(s).map(E=>E.map(b)):dt(s)?[T]:[];function F(E){let[V,nt,Tt]=[E===l?"chosen":"",$(_[E][0]),$(b(E))];return k?u`<polyline class="trail ${V}" points=${w(_[E])} />`:u`<${dn} from=${nt} to=${Tt} width=${V?3:1.5} gap=${V?3:0} kind=${V} />`}function v(E){let[[V,nt],Tt]=[$(b(E)),t.colours[s.nodes[E].label-1]];return u`<circle class="end ${E===l?"chosen":""}" cx=${V} cy=${nt} r=${.3*c} fill=${Tt} />`}function O(E){let[V,nt]=$(o.messages[E]);return k||At([V,nt],$(o.input[E]))<c/2?null:
u`<text class="message" x=${V} y=${nt} dx="-0.3em" dy="0.33em">◆ Wh(${E})</text>`}let[x,M]=$(b(l)),C=u`
    <span class="weight chosen outside outcome"
      style=${je([Gt(x,d+4*c,r-4*c),Gt(M+2*c,c,m-c)])}>
      to ${bt(o.output[l])}
    </span>`,G=dt(s)?`${l} lands in the shaded hull.`:"An arrow shows where it lands.",Q=k?`A dot is its place after ${n.layers.length} layers.`:G;return u`
    <h2>Features <small>Drag a node. ${Q}</small></h2>
    <div class="drawing" ref=${i}>
      <svg>
        <${Ph} pixelsOf=${$} em=${c} />
        <svg class="outcome" x=${d} y=${f} width=${p} height=${m} viewBox="${d} ${f} ${p} ${m}">
          ${L.map(E=>u`<polygon class="hull" points=${w(ta(E))} />`)}
          ${N.map(O)}${h.map(F)}
        </svg>
      </svg>
      ${h.map(E=>u`
        <${hn} key=${E} panel=${n} name=${E} at=${$(_[E][0])}
          about=", features ${bt(_[E][0])}" ...${y(E)} />`)}
      <svg class="over outcome">${(k?h:[l]).map(v)}</svg>
      ${!qe(o.output[l])&&C}
    </div>
    <${Dh} ...${n} />`}function Ph({pixelsOf:n,em:t}){let[[e,s],[o,i],[r,a]]=[-Ft,Ft,0].map(l=>n([l,l])),c=U(2*Ut+1,-Ut).map(l=>{let[[h,d],f]=[n([l,l]),l%2?"":String(l).replace("-","\u2212")];return u`
      <path class=${l?"":"zero"} d="M${h} ${i}V${s}M${e} ${d}H${o}" />
      <text x=${h} y=${s+.9*t}>${f}</text>
      <text x=${e-.6*t} y=${d} dy="0.35em">${f}</text>`});return u`
    <g class="axes">
      ${c}
      <text x=${r} y=${s+1.9*t}>feature 1</text>
      <text transform="translate(${e-1.4*t} ${a}) rotate(-90)">feature 2</text>
    </g>`}function*Rh(n){let t=n.layers<zt?n.layers:1;for(;t<zt;)t=Math.min(t+(xt()?1:.02+.015*t),zt),yield{...n,layers:t}}function Dh({editor:n,board:t,layers:{length:e}}){let s=n.playing==="layers",o=()=>n.play("layers",Rh(t),xt()?Nh:Lh),i=r=>({...t,layers:Number(r.target.value)});return u`
    <div class="tray playing unsaved">
      <${ut} disabled=${e===zt} onClick=${()=>n.commit({...t,layers:e+1})}>Apply again<//>
      <${ut} onClick=${()=>s?n.commit(t):o()}>${s?"Pause":"Play"}<//>
      <input type="range" aria-label="Layers" data-arrows min="1" max=${zt} value=${e}
        onInput=${r=>n.preview(i(r))}
        onChange=${r=>n.commit(i(r))} />
      <span class="depth">${R(e,"layer")}</span>
    </div>`}function ra({setup:n,board:t,layers:e,layer:s,isHidden:o}){let{target:i,source:r}=t,{steps:a}=n.scorings[t.scoring],c=s.edges[i][r],l=t.softmax==="on"||!Wt(t.scoring).score,h=u`
    <h2>
      Edge from j = ${r} to i = ${i}${e.length>1&&`, in layer ${e.length}`}
      ${!c&&u` <small>These two are not linked, so the weight is 0.</small>`}
    </h2>`;if(!c||o)return u`${h}<${bs} steps=${a} conditions=${{whole:l,raw:!l}} />`;let d=Object.values(s.edges[i]),f=d.filter(({isKept:_})=>_).map(({score:_})=>_),p=Math.abs(Math.max(...f))>An?Math.max(...f):0,m=Wt(t.scoring),g={...t.parameters,z:s.messages[r],zTarget:s.queries[i]},$={score:c.score,weight:c.weight,total:vt(s,i),shift:p,exp:Math.exp(c.score-p),denominator:q(f.map(_=>Math.exp(_-p))),"degree-i":String(d.length),"degree-j":String(Object.keys(s.edges[r]).length),z:bt(g.z),output:bt(
s.output[i]),...m.numbers?.(g)},w={unclipped:!0,whole:l&&f.length===d.length,cut:l&&f.length<d.length,kept:l&&c.isKept,shifted:l&&c.isKept&&p!==0,raw:!l,counted:c.isKept,dropped:!c.isKept},y=Object.fromEntries(Object.entries($).map(([_,b])=>[_,typeof b=="string"?b:st(b)]));return u`${h}<${bs} steps=${a} conditions=${w} numbers=${{texts:y,terms:m.terms?.(g)}} />`}var Fh={pictures:{graph:sa,plane:ia,matrix:oa,losses:zr},settings:{switches:Br},sums:{parameters:Ur,working:ra}};function aa({block:n}){let t=H(),e=Zr(n),s=Yr(n,e),{board:o,problem:i}=e,r=Qt(n,o),[a,c]=[t.value("hide")==="true",!!t.page?.lesson],l={setup:n,editor:e,board:o,layers:r,layer:r[r.length-1],isHidden:a};Ie("answer",a?"Predict it first. The weights are hidden.":Wr(o,r));let h=!c&&s.goal?.panels||[],d=([p,m])=>u`
    <section data-panel=${p} style=${{"--order":h.includes(p)?h.indexOf(p)+1:9}}>
      <${m} ...${l} />
    </section>`;function f(p){(p.ctrlKey||p.metaKey)&&!p.shiftKey&&p.key==="z"&&(p.preventDefault(),e.undo())}return u`
    <div ...${P(n)} onKeyDown=${f}>
      ${i&&u`<p data-tone="error" role="alert">The link's board was ignored, so this is the scene's own. ${i}</p>`}
      ${!c&&u`<${Jr} ...${l} progress=${s} /><${Qr} ...${l} progress=${s} />`}
      ${Object.entries(Fh).map(([p,m])=>u`<div class="band" data-band=${p}>${Object.entries(m).map(d)}</div>`)}
    </div>`}var Hh="h, (edges, alpha) = conv(h, edge_index, return_attention_weights=True)",ca={gat:{name:"GATConv",options:"add_self_loops=False",copies:{"lin.weight":"w",att_src:"a_source",att_dst:"a_target"}},gatv2:{name:"GATv2Conv",options:"add_self_loops=False",copies:{"lin_l.weight":"w","lin_r.weight":"w_target",att:"a"}},dot:{name:"TransformerConv",options:"root_weight=False",copies:{"lin_query.weight":"w_target","lin_key.weight":"w","lin_value.weight":"w"}},uniform:{name:"GATConv",options:"add_self_\
loops=False",copies:{"lin.weight":"w",att_src:"zero",att_dst:"zero"}},gcn:{name:"GCNConv",options:"add_self_loops=False",copies:{"lin.weight":"w"},call:"h, (edges, alpha) = conv(h, edge_index), gcn_norm(edge_index, add_self_loops=False)"}};function Wh(n){return ca[n.scoring]?Mt(n)&&n.k!=="all"?"PyG's layers have no top-K.":Mt(n)&&n.softmax==="off"?"PyG's layers always take the softmax.":"":"PyG has no layer that returns the weights of this score."}function Kh(n){let{name:t,options:e,copies:s,call:o}=ca[n.
scoring],i=J(n),r=c=>JSON.stringify(c).replaceAll(",",", "),a=n.attend==="all"?"[i + j for i in names for j in names]":"links + [link[::-1] for link in links] + [i + i for i in names]";return["import torch",`from torch_geometric.nn import ${t}`,...o?["from torch_geometric.nn.conv.gcn_conv import gcn_norm"]:[],"",`names, links = "${i.join("")}", ${r(n.links)}`,`h = torch.tensor(${r(i.map(c=>n.nodes[c].features))}).float()`,`pairs = ${a}`,"edge_index = torch.tensor([[names.index(node) for node in \
pair] for pair in pairs]).T","",`conv = ${t}(2, 2, bias=False, ${e}).requires_grad_(False)`,...Object.entries(s).map(([c,l])=>`conv.${c}.view(-1)[:] = torch.tensor(${r(n.parameters[l]??[0,0])})`),`for _ in range(${n.layers}):`,`    ${o??Hh}`,"for (j, i), weight in zip(edges.T.tolist(), alpha.flatten().tolist()):",'    print(f"{names[j]} -> {names[i]}: {weight:.4f}")',""].join(`
`)}function la(){let n=H(),{saved:t}=uo(n.page?.body,n),e=Wh(t);return u`
    <div class="block Button">
      <button disabled=${!!e} onClick=${()=>as(new Blob([Kh(t)],{type:"text/x-python"}),"playground.py")}>
        Lines of PyG that print these weights${e&&u`<small>${e}</small>`}
      </button>
    </div>`}var $o=class{stops=[];isGrowing=!1;playing;leftAt;constructor(t,e){this.stage=t,this.parameter=e}preview(t){this.stage.preview={name:this.parameter,value:this.stops[Math.round(t)],position:t},this.stage.follow()}commit(){let{preview:t}=this.stage;this.halt(),t?.name===this.parameter&&(this.leftAt=t.value,this.stage.go(I({[this.parameter]:t.value})))}halt(){cancelAnimationFrame(this.playing??0),this.playing=void 0,this.stage.preview?.name===this.parameter&&(this.stage.preview=void 0)}play(t,e){let s=performance.
now(),o=()=>{let[i,r]=[this.stops.length-1,performance.now()];[t,s]=[Math.min(t+(r-s)/1e3/e,i),r],this.playing=requestAnimationFrame(o),this.preview(t),t===i&&!this.isGrowing&&this.commit()};this.playing=requestAnimationFrame(o)}};function ha({block:n}){let t=H(),{label:e,parameter:s,options:o,help:i,seconds_a_stop:r}=n,a=ct(()=>new $o(t,s),[e,s,r]);a.stops=o.map(([g])=>g),a.isGrowing=n.is_growing,K(()=>{let g=()=>a.halt();return t.root.addEventListener("step",g),()=>{t.root.removeEventListener(
"step",g),g()}},[a]),K(()=>{!n.plays||xt()||(a.halt(),a.play(0,r))},[n.plays]);let c=a.stops.indexOf(Fn(t,n)),l=I({[s]:a.stops.at(c?0:-1)}),h=({currentTarget:g})=>{a.halt(),a.preview(g.valueAsNumber)},d=()=>setTimeout(()=>a.commit()),f=a.stops[c]===a.leftAt&&c<o.length-1,p=()=>a.playing?a.commit():a.play(f?c:0,r),m=(g,$,w)=>{let y=()=>{a.preview(c+g),a.commit()};return u`<button class="step" aria-label=${w} disabled=${!o[c+g]} onClick=${y}>${$}</button>`};return u`
    <div ...${P(n,{timeline:r})} title=${i} hidden=${t.offered(l)===null}>
      <span class="label">${e}</span>
      ${r>0&&u`<button class="primary" onClick=${p}>${a.playing?"Pause":"Play"}</button>`}
      ${n.has_steps&&[m(-1,"\u2039","Step back"),m(1,"\u203A","Step forward")]}
      <input type="range" min="0" max=${o.length-1} value=${c} aria-label=${e}
        aria-valuetext=${o[c][1]} onInput=${h} onChange=${()=>a.commit()} onPointerUp=${d} />
      <b class="readout">${o[c][1]}</b>
    </div>`}var[wo,pn]=[1,2];function da(n){let t=10**Math.floor(Math.log10(n/3)),e=[1,2,2.5,5,10].map(s=>s*t).find(s=>n/s<=3)??n;return U(Math.ceil(n/e-1e-9)+1).map(s=>Number((s*e).toPrecision(6)))}function pa({lanes:n,uniform:t,...e}){let s=r=>n.map(({curves:a})=>a[r]),o=r=>B(r,0),i=s("share").some(r=>r?.[pn].some(a=>a!==null));return u`
    <div class="curves outcome">
      <p class="legend">
        ${n.map(({title:r},a)=>u`<span class="lane-${a}"><i class="stroke" />${r}</span>`)}
        <span><i class="stroke" />validation</span>
        <span><i class="stroke dotted" />training</span>
      </p>
      <${yo} title="Loss" curves=${s("loss")} asText=${r=>A(r,2)} ...${e} />
      <${yo} title="Accuracy" curves=${s("accuracy")} asText=${o} ...${e} />
      ${i&&u`
        <${yo} title="Attention to another class" curves=${s("share")} asText=${o} level=${t} ...${e} />`}
      <p class="epochs">
        ${da(e.lastEpoch).filter(r=>r<=e.lastEpoch&&Number.isInteger(r)).map(r=>u`
          <span style=${{left:`${100*r/e.lastEpoch}%`}}>${r||"epoch 0"}</span>`)}
      </p>
    </div>`}function yo({title:n,curves:t,asText:e,level:s,epoch:o,settled:i,lastEpoch:r}){let a=t.flatMap(p=>p?[...p[wo],...p[pn]]:[]),c=da(a.reduce((p,m)=>Math.max(p??0,m??0),s??0)||1),l=c[c.length-1],h=(p,m,g)=>p[0].flatMap(($,w)=>$>g||p[m][w]===null?[]:`${$},${l-Number(p[m][w])}`).join(" "),d=(p,m)=>p&&[wo,pn].map(g=>u`
      <g class="lane-${m} ${g===wo?"dotted":""}">
        <polyline class="ahead" points=${h(p,g,1/0)} />
        <polyline points=${h(p,g,o)} />
      </g>`),f=(p,m)=>{let g=p?.[pn][p[0].findLastIndex($=>$<=i)];return typeof g=="number"&&u`<b class="lane-${m}">${e(g)}</b>`};return u`
    <figure>
      <figcaption><b>${n}</b>${t.map(f)}</figcaption>
      <div class="plot">
        ${c.map(p=>u`<span class="level" style=${{bottom:`${100*p/l}%`}}><span>${e(p)}</span></span>`)}
        ${typeof s=="number"&&u`<span class="uniform" style=${{bottom:`${100*s/l}%`}}><span>uniform</span></span>`}
        <svg viewBox="0 0 ${r} ${l}" preserveAspectRatio="none">${t.map(d)}</svg>
        <i class="cursor" style=${{left:`${100*o/r}%`}} />
      </div>
    </figure>`}var Bh=12,Uh="(max-width: 700px)",fa=300,zh=12;function _o(n){return n<=Bh&&!matchMedia(Uh).matches}function ua({nodes:n,points:t,corners:e,position:s,chosen:o,title:i}){let r=H(),a=W(null),[{width:c,height:l,em:h},d]=Z({width:0,height:0,em:0}),{root:f}=pt((x,M)=>at(x,M,()=>{let C=parseFloat(getComputedStyle(x).fontSize);d({width:x.offsetWidth,height:x.offsetHeight,em:C})})),p=_o(e.length),[m,g]=p?[3.9*h,1.6*h]:[h,h],$=Math.max(Math.min(c/2-m,l/2-g),1),w=(x,M)=>[c/2+$*x,l/2-$*M],y=t.nodes.length,
[_,b,k]=[Math.floor(s)*2*y,Math.ceil(s)*2*y,s%1],N=x=>{let[M,C]=[2*x,2*x+1].map(G=>((1-k)*t.xy[_+G]+k*t.xy[b+G])/127.5-1);return w(M,e.length>2?C:x*.618034%1-.5)},T=x=>{let M=Math.min(Math.max(.8*$/Math.sqrt(y),1.4),5);for(let C=0;C<y;C+=fa){let G=new Map;for(let Q=C;Q<Math.min(C+fa,y);Q++){let E=n.colour(t.nodes[Q]);(G.get(E)??G.set(E,[]).get(E))?.push(Q)}for(let[Q,E]of G){x.fillStyle=Q,x.beginPath();for(let[V,nt]of E.map(N))x.moveTo(V+M,nt),x.arc(V,nt,M,0,2*Math.PI);x.fill()}}};K(()=>{a.current.
paintOn=T,c&&T(_t(a.current))},[t,s,c,l,h]);let L=({offsetX:x,offsetY:M})=>{let C=Array.from(t.nodes,(Q,E)=>Math.hypot(N(E)[0]-x,N(E)[1]-M)),G=C.reduce((Q,E)=>Math.min(Q,E));G<zh&&r.go(I({node:n.ids[t.nodes[C.indexOf(G)]],source:""}))},[F,v]=o<0?[]:N(o),O=([x,M],C)=>{let[G,Q]=w(x,M),E=Math.abs(x)>.6,[V,nt]=E?[Math.sign(x),M/2]:[1.5*x,Math.sign(M)],Tt=`calc(${50*(V-1)}% + ${.55*V}em) calc(${-50*(nt+1)}% - ${.5*nt}em)`;return u`
      <span class="corner ${E?"":"level"}" style=${{left:`${G}px`,top:`${Q}px`,translate:Tt}} title=${n.classes[C]}>
        ${rt(n.classes[C],26)}
      </span>`};return u`
    <div class="polygon" ref=${f} role="img" aria-label="Every ${n.noun} between the classes, under ${i}">
      <svg>
        <polygon points=${e.map(([x,M])=>w(x,M)).join(" ")} />
        ${e.map(([x,M],C)=>u`
          <circle cx=${w(x,M)[0]} cy=${w(x,M)[1]} r=${.42*h} fill=${n.palette[C]} opacity="0.45" />`)}
      </svg>
      <canvas ref=${a} onClick=${L} />
      <svg>${o>=0&&u`<circle class="ring" cx=${F} cy=${v} r=${.45*h} />`}</svg>
      ${p&&e.map(O)}
    </div>`}var Gh=400;function Vh(n,t){let e=W(n),[,s]=Z(0);return(t||xt())&&(e.current=n),K(()=>{if(e.current===n)return;let[o,i]=[e.current,performance.now()],r=requestAnimationFrame(function a(){let c=Math.min((performance.now()-i)/Gh,1);e.current=c<1?o+(n-o)*(1-(1-c)**3):n,c<1&&(r=requestAnimationFrame(a)),s(performance.now())});return()=>cancelAnimationFrame(r)},[n]),e.current}function qh(n,t){let[e,s]=[Math.floor,Math.ceil].map(o=>n[Math.min(o(t),n.length-1)]);return e+(s-e)*(t%1)}function ma(n,t){let e=n.
findIndex(s=>s>t);return e<1?e<0?n.length-1:0:e-1+(t-n[e-1])/(n[e]-n[e-1])}function ga({block:n}){let t=H(),{lanes:e,stops:s,last_epoch:o,uniform:i}=n,r=Math.max(t.position("epoch",s,n.epoch),0),a=Vh(r,t.preview?.name==="epoch"),[c,l]=[a,Math.round(r)].map(m=>s.length?qh(s.map(Number),m):o),h=e.filter(({epochs:m})=>m.length),d=h[0]&&tt.of(t.part(h[0].graph)),f=t.nodes([]).find(m=>d?.places.has(m))??n.node,p=new Set(e.map(({note:m})=>m).filter(Boolean));return u`
    <div ...${P(n)} data-epoch=${a===r?l:null}>
      <div class="models">
        ${h.map(m=>u`<${jh} lane=${m} id=${f} epoch=${c} settled=${l} />`)}
      </div>
      <${pa} lanes=${e} epoch=${c} settled=${l} lastEpoch=${o} uniform=${i} />
      <p class="legend">
        ${d&&u`
          <span class="faint">Each ${d.noun} has the colour of its true class, and lies near the class that is predicted.</span>
          <span><i class="edge" />attention, mean of the heads</span>
          <span><i class="dashed" />dropped by top-K</span>`}
        ${d&&!(_o(d.classes.length)&&h[0].points)&&d.classes.map((m,g)=>u`<span><${Y} colour=${d.palette[g]} />${m}</span>`)}
        ${[...p].map(m=>u`<span class="faint note">${m}</span>`)}
      </p>
    </div>`}function jh({lane:n,id:t,epoch:e,settled:s}){let o=H(),i=tt.of(o.part(n.graph)),r=i.places.get(t),a=o.part(n.points),c=Math.round(ma(n.epochs,s)),l=n.epochs[c],h=n.curves.accuracy[2][l-1],d=a?.nodes.indexOf(r)??-1,f=c*(a?.nodes.length??0)+d;return u`
    <section>
      <p class="heading">
        <b>${n.title}</b>
        <span>
          ${l?`epoch ${l}`:"before training"}
          ${typeof h=="number"&&u`<span class="outcome">, validation <b>${Ht(h,n.valNodes)}</b></span>`}
        </span>
      </p>
      <p class="chosen-node">
        <span class="name" title=${i.label(r)}><${Y} colour=${i.colour(r)} />${r===void 0?t:i.label(r)}</span>
        ${a&&d>=0&&u`
          <span class="outcome">
            → <${Y} colour=${i.palette[a.likeliest[f]]} />
            ${`${rt(i.classes[a.likeliest[f]],22)} `}<b>${a.percents[f]}%</b>
          </span>`}
      </p>
      ${a&&u`
        <${ua} nodes=${i} points=${a} corners=${n.corners} position=${ma(n.epochs,e)}
          chosen=${d} title=${n.title} />`}
      <${Yh} lane=${n} nodes=${i} node=${r} place=${c} />
    </section>`}function Xh(n,t,e){let s=n.frames??=[];for(;s.length<=e;){let o=s.at(-1),i=n.differences.subarray(s.length*t,(s.length+1)*t);s.push(i.map((r,a)=>r+(o?.[a]??0)))}return s[e]}function Yh({lane:n,nodes:t,node:e,place:s}){let o=H(),i=o.part(n.edges);if(e===void 0||!i.isComplete[e]){let c=o.host.hasPython&&o.differences(o.page?.query??"").includes("node");return u`<p class="faint lacking">${c?"\u2026":`The frames do not hold this ${t.noun}'s attention.`}</p>`}let r={chosen:o.value("so\
urce"),isHidden:o.value("hide")==="true"},a=c=>{$t(i);let l=Xh(o.part(n.weights),i.source.length,s),d={heads:1,weights:Float32Array.from(l,p=>Math.max(p,0)/1e3),kept:l.map(p=>+(p>=0))},f={nodes:t,edges:i,droppedHeads:new Set,attention:()=>d,rootShares:()=>{}};c.show(new Kt(f,e,n.layer,1).describe(1),r)};return u`<${It} version=${JSON.stringify([n.weights,e,s,r])} draw=${a} />`}var Me={Arithmetic:mi,Button:Mi,Chart:$i,Choice:Ps,CloudPlayer:Ue(Js),Comparison:wi,Confusion:yi,Controls:Dn,DiffusionPlayer:Ue(Zs),Explorer:ur,Flow:yr,Heads:br,LessonCard:Oi,LikenessPlayer:Ue(Qs),Links:Ei,Map:kr,Margins:Ar,Menu:Ti,Offer:Li,Panel:Si,Pending:ki,Playground:aa,PygButton:la,ReachPlayer:Ue(tn),Row:_i,Search:ye,Section:vi,Sentence:bi,Sentences:xi,Slider:ha,Stack:Dn,Toggle:Ai,Training:ga};var $a;function Xe(n,t){clearTimeout($a);try{history[t?"pushState":"replaceState"]({},"",n)}catch{$a=setTimeout(()=>Xe(n,t),1e3)}}var wa="gatviz_visitor",Jh=150,Qh=2e3;function ya(n){let t=new URL(n,location.href);return t.searchParams.sort(),t.href}function Zh(n){let t=n;try{t=localStorage[wa]??=n}catch{}return document.cookie=`${wa}=${t}; path=/; max-age=31536000; SameSite=Lax`,t}var vo=class{constructor(){Object.assign(this,{hasPython:!0,prefetches:!0,outbox:[],turn:0,latestChange:0,downloaded:new Set}),this.root=document.createElement("div"),this.stage=new jt(this.root,this,Me),addEventListener("popstate",t=>t.isTrusted&&
this.onBack())}take({data:t,parentElement:e,setStateValue:s}){this.setStateValue=s,this.root.parentNode!==e&&this.mount(e);let o=JSON.parse(new TextDecoder().decode(t));this.base??=location.pathname.replace(new RegExp(`(/(${o.paths.join("|")}))?/?$`),"/"),this.plotlyUrl=this.base+o.plotly,o.channel!==this.channel&&this.join(o),this.outbox=this.outbox.filter(({turn:i})=>i>o.turn),o.turn<this.latestChange?this.stage.receive(o.parts):(this.stage.hold(o.parts),this.write(new URLSearchParams(o.page.query),
o.moves!==this.moves),this.moves=o.moves,this.stage.show(o.page),document.body.classList.toggle("without-sidebar",o.page.is_presenting)),this.outbox.length||this.stage.parts.asked.clear();for(let i of o.saved)this.download(i);clearTimeout(this.polling),o.poll&&!this.outbox.length&&(this.polling=setTimeout(()=>this.send({}),1e3*o.poll)),this.root.dataset.settled=!o.poll&&!this.outbox.length}mount(t){t.append(this.root),this.theme?.disconnect(),this.theme=new MutationObserver(()=>this.stage.follow()),
this.theme.observe(t.closest("[style*='--st-']")??t,{attributeFilter:["style"]})}join({channel:t,turn:e,moves:s,secret:o}){let i=!!this.channel,r=o&&Zh(o);Object.assign(this,{channel:t,turn:e,moves:s,outbox:[],latestChange:0,downloaded:new Set}),r!==o&&this.send({secret:r}),(i||r!==o&&location.search)&&this.send({address:String(this.addressBar())})}send(t){this.outbox.push({...t,turn:++this.turn}),("change"in t||"address"in t)&&(this.latestChange=this.turn),this.root.dataset.settled=!1,clearTimeout(
this.sending);let e=()=>this.setStateValue("outbox",{channel:this.channel,messages:[...this.outbox]});this.sending=setTimeout(e,t.isDrawn?Jh:0)}fetch(t){this.send({need:t})}loadPlotly(){return new Promise(t=>S("script",document.head,{src:this.plotlyUrl,onload:t}))}href(t){let e=new URLSearchParams(t),s=e.get("page");return e.delete("page"),e.get("view")===s&&e.delete("view"),`${this.base}${s==="home"?"":s}?${String(e).replace(/%2F|%3A|%2C/g,decodeURIComponent)}`}addressBar(){let t=new URLSearchParams(
location.search);return t.set("page",location.pathname.slice(this.base.length).replace("/","")||"home"),t}write(t,e){let[s,o]=[this.href(t),location.pathname];ya(s)!==ya(location.href)&&(Xe(s,e),location.pathname!==o&&dispatchEvent(new PopStateEvent("popstate")))}onBack(){let t=this.addressBar();this.send({address:String(t)}),(t.get("view")??t.get("page"))===this.stage.page?.view&&(this.stage.query=t,this.stage.follow())}download(t,e=100){if(this.downloaded.has(t))return;let s=document.querySelector(
`.st-key-saved-${t} button`);if(!s)return e&&setTimeout(()=>this.download(t,e-1),30);this.downloaded.add(t),s.click(),setTimeout(()=>this.send({saved:t}),Qh)}};function td(){let n=new URL(location.href);n.searchParams.has("token")&&(n.searchParams.delete("token"),history.replaceState(history.state,"",n))}function _a(){if(window.gatviz)return;td(),window.gatviz=new vo;let n=()=>window.gatvizComponent&&window.gatviz.take(window.gatvizComponent);addEventListener("gatviz",n),n()}var va=[1,2,4,8],ed="Part of this page could not be loaded, so it may not show what you chose. Trying again\u2026 If this goes on, check the connection and reload the page.";async function ba(n){let t=Uint8Array.from(atob(n),e=>e.charCodeAt(0));return new Response(new Blob([t]).stream().pipeThrough(new DecompressionStream("deflate"))).text()}var bo=class{constructor(t){Object.assign(this,{manifest:t,hasPython:!1,prefetches:!1,pages:new Map,ways:new Map});for(let e of t.entries)e.fixed=Object.entries(
e.fixed).map(([s,o])=>[s,this.plain(s,o)]);this.failed=new Set,this.alert=S("p",document.body,{className:"not-loaded",role:"alert"}),this.stage=new jt(S("div",document.body),this,Me),window.gatvizPart=(e,s)=>{document.currentScript.dataset.taken=!0,this.take(e,s)},addEventListener("hashchange",()=>this.open(this.addressBar())),matchMedia("(prefers-color-scheme: dark)").addEventListener("change",()=>this.stage.follow()),this.open(this.addressBar())}addressBar(){let{views:t,presets:e,usualPreset:s,
start:o}=this.manifest,[,i,r]=(location.hash.slice(1)||o).match(/^\/?([^?]*)\??(.*)$/s),a=new URLSearchParams(r),c=e[a.get("preset")]??e[s];a.delete("preset"),a.set("page",i in t?i:"home");for(let[l,h]of Object.entries({view:t[a.get("page")][0],data:"cora",...c}))a.has(l)||a.set(l,h);return a}link(t){let e=new URLSearchParams(t),s=e.get("page");return e.delete("page"),`/${s==="home"?"":s}?${e}`}href(t){return`#${this.link(t)}`}write(t,e){location.protocol==="about:"||Xe(this.href(t),e)}send(){this.
open(this.stage.query)}reachable(t){if(this.stage.query!==this.waysFrom&&([this.waysFrom,this.ways]=[this.stage.query,new Map]),!this.ways.has(t)){let{views:e,elsewhere:s,home:o}=this.manifest,i=new URLSearchParams(t),r=(d,f)=>String(new URLSearchParams([...[...new URLSearchParams(d)].filter(([p])=>!new URLSearchParams(f).has(p)),...new URLSearchParams(f)])),a=i.has("page")&&i.get("view")===e[i.get("page")]?.[0]&&!i.has("data"),c=[t,...a?e[i.get("page")].map(d=>r(t,I({view:d}))):[]],h=s&&(i.has(
"view")||i.has("lesson"))&&!i.has("scoring")&&!i.has("layers")?[...c,...c.map(d=>r(d,s)),...i.has("lesson")?[o]:[]]:c;this.ways.set(t,h.find(d=>this.entryFor(this.stage.after(d)))??null)}return this.ways.get(t)}fetch(t){let{texts:e}=this.manifest;for(let s of t)e?this.take(s,e[s]):this.request(s)}request(t,e=0){let s=S("script",document.head,{src:this.manifest.files[t]});s.onload=s.onerror=()=>{if(s.remove(),s.dataset.taken)this.failed.delete(t);else{this.failed.add(t);let i=va[e]??va.at(-1);setTimeout(
()=>this.request(t,e+1),1e3*i)}let o=this.failed.size?ed:"";this.alert.textContent!==o&&(this.alert.textContent=o)}}loadPlotly(){return new Promise(t=>{this.onPlotly=t,this.fetch(["plotly"])})}async take(t,e){let s=await ba(e);if(t==="plotly")return this.onPlotly(S("script",document.head,{text:s}));if(this.pages.has(t))return this.pages.set(t,JSON.parse(s)),this.open(this.opening);this.stage.receive({[t]:s}),this.settle()}open(t){this.opening=t;let e=this.entryFor(t),{lacking:s,cards:o}=this.manifest,
i=e?.page??s??this.manifest.entries[0].page;this.pages.has(i)||(this.pages.set(i,null),this.fetch([i]));let r=this.pages.get(i);if(this.isLoading=!r,!r)return this.settle();let a={query:String(t),at:t.get("at")??"",is_presenting:t.get("present")==="true",lesson:o[[t.get("lesson"),t.get("slide")??1,t.get("answer")==="true"].join("/")]??null};!e&&s&&(a.body=JSON.parse(ni(JSON.stringify(r.body),{link:this.link(t)}))),this.stage.show({...r,...a}),this.settle()}settle(){this.stage.root.dataset.settled=
!this.isLoading&&!this.stage.coming}plain(t,e){return String((e.length?e:[this.manifest.usual[t]]).map(s=>isNaN(s)?s:Number(s)))}entryFor(t){let e=new Map,s=i=>e.get(i)??e.set(i,this.plain(i,t.getAll(i))).get(i),o=this.manifest.entries.filter(({fixed:i})=>i.every(([r,a])=>a===s(r)));return o.find(({isLesson:i})=>i===t.has("lesson"))??o[0]}};async function xa(){let n=JSON.parse(document.getElementById("manifest").textContent);window.gatviz=new bo({...n,...JSON.parse(await ba(n.contents))})}return Ea(sd);})();
