/* Built by npm run build from gatviz/draw/web. Includes Preact (MIT) and htm (Apache-2.0); see LICENSES.txt beside it. */
"use strict";var page=(()=>{var mn=Object.defineProperty;var Ta=Object.getOwnPropertyDescriptor;var La=Object.getOwnPropertyNames;var Na=Object.prototype.hasOwnProperty;var Ca=(n,t)=>{for(var e in t)mn(n,e,{get:t[e],enumerable:!0})},Ia=(n,t,e,s)=>{if(t&&typeof t=="object"||typeof t=="function")for(let o of La(t))!Na.call(n,o)&&o!==e&&mn(n,o,{get:()=>t[o],enumerable:!(s=Ta(t,o))||s.enumerable});return n};var Pa=n=>Ia(mn({},"__esModule",{value:!0}),n);var rd={};Ca(rd,{Stage:()=>Vt,Subject:()=>me,VIEWS:()=>Ae,Vocabulary:()=>_e,startApp:()=>Sa,startStatic:()=>Aa});function O(n,t,e={}){return t.appendChild(Object.assign(document.createElement(n),e))}function at(n,t,e){let s=new ResizeObserver(e);s.observe(n),t.addEventListener("abort",()=>s.disconnect())}function St(){return matchMedia("(prefers-reduced-motion: reduce)").matches}var q,Oo,Ra,zt,gn,ns,Mo,ts,Ao,yn,$n,Eo,Ne=Symbol.for("pv"),os={},is=[],Da=/^m(i|n|o|s|text|space)$/,To=Array.isArray,_n=is.slice,Zt=Object.assign;function Qt(n){n&&n.parentNode&&n.remove()}function Lo(n,t,e){var s,o,i,r={},a=arguments.length;for(i in t)i=="key"?s=t[i]:i=="ref"&&typeof n!="function"?o=t[i]:r[i]=t[i];return a>2&&(r.children=a>3?_n.call(arguments,2):e),Le(n,r,s,o,null)}function Le(n,t,e,s,o){var i={type:n,props:t,key:e,ref:s,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Ne,__v:o||++Oo,__i:-1,__u:0};return!o&&q.vnode&&q.vnode(i),i}function No(){return{current:null}}function rs(n){return n.children}function es(n,t){this.props=n,this.context=t,this.__g=0}function te(n,t){if(t!=null){for(var e;t<n.__k.length;t++)if((e=n.__k[t])&&e.__e)return e.__e;if(typeof n.type!="function"||n.props.__P)return null}return n.__&&te(n.__,n.__i+1)}function wn(n){(8&n.__g||(n.
__g|=8,zt.push(n),ns++))&&gn==q.debounceRendering||((gn=q.debounceRendering)||queueMicrotask)(Co)}function Co(){try{for(var n,t,e,s,o,i,r,a=1;zt.length;)if(q.__k&&q.__k(),zt.length>a&&zt.sort(Mo),n=zt.shift(),a=zt.length,n&&8&n.__g&&(o=n.__P)&&(s=(t=n.__v).__e,i=[],r=[],(e=Zt({constructor:Ne},t)).__v=t.__v+1,q.vnode&&q.vnode(e),vn(o,e,t,n.__n,o.namespaceURI,32&t.__u?[s]:null,i,s||te(t),32&t.__u,r),e.__v=t.__v,e.__.__k[e.__i]=e,Do(i,e,r),t.__=t.__e=null,e.__e!=s))for(;(e=e.__)&&e.__c&&!e.props.__P;)
e.__e=null,e.__k.some(function(c){return c&&(e.__e=c.__e)})}finally{(ns=zt.length)&&(gn||queueMicrotask)(Co)}}function Io(n,t,e,s,o,i,r,a,c,h,l){var d,f,p,u,g,$,y,w=s.__k||is;for(To(t)||(t=[t]),c=Fa(e,t,w,c,$=t.length),d=0;d<$;d++)(p=e.__k[d])!=null&&(f=~p.__i&&w[p.__i]||os,p.__i=d,y=vn(n,p,f,o,i,r,a,c,h,l),u=p.__e,(f.ref!=p.ref||8&f.__u)&&(f.ref&&bn(f.ref,null,p,f),p.ref&&l.push(p.ref,p.__c||u,p)),g=g||u,!(4&p.__u)||p.__v&&c&&c==f.__e&&typeof p.type=="function"?typeof p.type=="function"&&y!==void 0?
c=y:u&&(c=u.nextSibling):c=Po(p,c,n,!f.__v),f.__&&(f.__=f.__e=null),p.__u&=-21);return e.__e=g,c}function Fa(n,t,e,s,o){var i,r,a,c,h,l,d,f,p,u=e.length,g=u,$=0,y=0,w=n.__k=Array(o);for(i=0;i<o;i++)(r=t[i])!=null&&typeof r!="boolean"&&typeof r!="function"?(typeof r!="object"||r.constructor===String?r=w[i]=Le(null,r):To(r)?r=w[i]=Le(rs,{children:r}):r.constructor===Ne&&r.__b?r=w[i]=Le(r.type,r.props,r.key,r.ref,r.__v):w[i]=r,c=i+$,r.__=n,r.__b=n.__b+1,a=null,~(h=r.__i=Ha(r,e,c,g))&&(g--,(a=e[h])&&
(a.__u|=2)),a&&a.__v?(r.__u|=16,h==c-1?$--:h==c+1?$++:h!=c&&(h>c?$--:$++,y=1)):(~h||(o>u?$--:o<u&&$++),typeof r.type!="function"&&(r.__u|=4))):w[i]=null;if(y){for(l=[],d=[],i=0;i<o;i++)if((r=w[i])&&16&r.__u){for($=0,f=l.length;$<f;)l[p=$+f>>1]<r.__i?$=p+1:f=p;l[$]=r.__i,d[i]=$+1}for($=l.length;i--;)d[i]&&(d[i]==$?$--:w[i].__u|=4)}if(g)for(i=0;i<u;i++)!(a=e[i])||2&a.__u||(a.__e==s&&(s=te(a)),xn(a,a));return s}function Po(n,t,e,s){var o,i,r,a,c;if(typeof n.type=="function"){if(n.props.__P)return t;
if(o=n.__k)for(i=0;i<o.length;i++)(r=o[i])&&(r.__=n,t=Po(r,t,e,!1));return t}for(t&&!t.parentNode&&(t=te(n))&&!t.parentNode&&(t=null),a=n.__e,c=t;c&&c.nodeType==8;)c=c.nextSibling;for(a!=c&&(!s&&e.moveBefore&&a.parentNode?e.moveBefore(a,t):e.insertBefore(a,t||null)),t=a;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function Ha(n,t,e,s){var o,i=n.key,r=n.type,a=t[e],c=a&&!(2&a.__u);if(a===null&&i==null||c&&i==a.key&&r==a.type)return e;if(s>(c?1:0)){for(o=e-1;o>=0;o--)if((a=t[o])&&!(2&a.__u)&&i==a.key&&r==a.type)return o;for(o=e+1;o<t.length;o++)if((a=t[o])&&!(2&a.__u)&&i==a.key&&r==a.type)return o}return-1}function So(n,t,e){e==null&&(e=""),t[0]=="-"?n.setProperty(t,e):n[t]=e}function Ze(n,t,e,s,o){var i,r;if(t=="style")if(typeof e=="string")n.style.cssText=e;else{if(typeof s=="string"&&(n.style.cssText=s=""),
s)for(t in s)e&&t in e||So(n.style,t);if(e)for(t in e)s&&e[t]===s[t]||So(n.style,t,e[t])}else if(t[0]=="o"&&t[1]=="n")typeof e!="function"&&(e=null),(n.__e||(n.__e={}))[t]=e,e&&typeof s=="function"||(r=$n[t]||($n[t]=Wa(t)),(n.__a||(n.__a={}))[t]=yn,i=t!=(t=t.replace(Ao,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),e?n.addEventListener(t,r,i):n.removeEventListener(t,r,i));else{if(o=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="heigh\
t"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in n)try{return void(n[t]=e??"")}catch{}if(typeof e=="function")return;e==null||e===!1&&t[4]!="-"?n.removeAttribute(t):n.setAttribute(t,t=="popover"&&e==1?"":e)}}function Wa(n){return function(t){var e=this.__e;if(e){if(e=e[n],t[ts]==null)t[ts]=yn++;else if(t[ts]<this.__a[n])return;return e(q.event?q.event(t):t)}}}function vn(n,t,e,s,o,i,r,a,c,h){var l,d,f,p,u,g,$,y,w,_,b,k,N,
A,L,F,v,S,x=t.type;if(t.constructor!==Ne)return null;128&e.__u&&(c=32&e.__u,l=e.__c.__z)&&(t.__u|=c,d=i=[],l.nodeType==8?a=ss(l,i):i.push(l),a=i[0]||a),(l=q.__b)&&l(t);t:if(typeof x=="function"){f=r.length;try{if(y=t.props,w=(l=x.prototype)&&l.render,_=(l=x.contextType)&&s[l.__c],b=l?_?_.props.value:l.__:s,(p=e.__c)?(t.__c=p,2&p.__g&&(p.__g|=1)):(w?t.__c=p=new x(y,b):(t.__c=p=new es(y,b),p.constructor=x,p.render=Ba),_&&_.sub(p),p.state||(p.state={}),p.__n=s,p.__g|=8,p.__h=[],p.__k=[]),w&&(p.__s||
(p.__s=p.state),x.getDerivedStateFromProps&&(p.__s==p.state&&(p.__s=Zt({},p.__s)),Zt(p.__s,x.getDerivedStateFromProps(y,p.__s)))),u=p.props,g=p.state,p.__v=t,e.__c){if(y!==u&&w&&!x.getDerivedStateFromProps&&p.componentWillReceiveProps&&p.componentWillReceiveProps(y,b),t.__v==e.__v&&!(8&p.__g)||!(4&p.__g)&&p.shouldComponentUpdate&&p.shouldComponentUpdate(y,p.__s,b)===!1){t.__v!=e.__v&&(p.props=y,p.state=p.__s,p.__g&=-9),t.__e=e.__e,t.__k=e.__k,t.__k.some(function(M){M&&(M.__=t)}),is.push.apply(p.
__h,p.__k),p.__k=[],p.__h.length&&r.push(p),a=te(e);break t}p.componentWillUpdate&&p.componentWillUpdate(y,p.__s,b),w&&p.componentDidUpdate&&p.__h.push(function(){p.componentDidUpdate(u,g,$)})}else w&&!x.getDerivedStateFromProps&&p.componentWillMount&&p.componentWillMount(),w&&p.componentDidMount&&p.__h.push(p.componentDidMount);p.context=b,p.props=y,p.__P=n,p.__g&=-5,k=q.__r,N=w?1:25;do p.__g&=-9,k&&k(t),l=p.render(p.props,p.state=p.__s,p.context);while(8&p.__g&&--N);w&&(is.push.apply(p.__h,p.__k),
p.__k=[]),p.state=p.__s,p.getChildContext&&(s=Zt({},s,p.getChildContext())),w&&e.__c&&p.getSnapshotBeforeUpdate&&($=p.getSnapshotBeforeUpdate(u,g)),A=l&&l.type===rs&&l.key==null?l.props.children:l,y.__P&&(l=a,o=(n=y.__P).namespaceURI,c=i=null,e.props&&e.props.__P!=n&&(e.__k.some(function(M){M&&xn(M,M)}),e.__k=null),a=e.__k&&te(e,0)),a=Io(n,A,t,e,s,o,i,r,a,c,h),y.__P&&(t.__e=null,a=l),t.__u&=-161,d&&d.some(Qt),p.__h.length&&r.push(p),1&p.__g&&(p.__g&=-4)}catch(M){if(r.length=f,t.__v=null,c||i)if(M&&
M.then){if(t.__u|=128|c,i){for(~(v=i.indexOf(a||void 0))||(v=i.length);(S=i[v-1])&&S.nodeType==8;)v--;for(;v<i.length;v++)if(S=i[v])if(i[v]=null,L){if(S==F)break}else{if(S.nodeType!=8)break;S.data.startsWith("$s")&&(F=ss(L=S))}}if(!L){for(;a&&a.nodeType==8&&a.nextSibling;)a=a.nextSibling;L=a}(l=ss(L=t.__c.__z||(t.__c.__z=L)))?(t.__e=L,a=l):t.__e=a,a=a&&a.nextSibling}else i&&i.some(Qt);else t.__e=e.__e;t.__k||(t.__k=e.__k||[]),t.__k.some(function(C){C&&(C.__=t)}),M&&M.then||Ro(t),(l=e.__c)&&l.__v!=
t&&((t.__c=l).__v=t),q.__e(M,t,e)}}else a=t.__e=Ka(e.__e,t,e,s,o,i,r,c,h,n);return(l=q.diffed)&&l(t),a}function ss(n,t){if(n&&n.nodeType==8&&n.data.startsWith("$s"))for(var e=1;n=n.nextSibling;){if(n.nodeType==8){if(n.data.startsWith("$s"))e++;else if(n.data.startsWith("/$s")&&!--e)return n}t&&t.push(n)}}function Ro(n){n&&(n.__c&&(n.__c.__g|=4),n.__k&&n.__k.some(Ro))}function Do(n,t,e){for(var s=0;s<e.length;)bn(e[s++],e[s++],e[s++]);q.__c&&q.__c(t,n),n.some(function(o){try{n=o.__h,o.__h=[],n.some(
function(i){i.call(o)})}catch(i){q.__e(i,o.__v)}})}function Ka(n,t,e,s,o,i,r,a,c,h){var l,d,f,p,u,g,$,y,w=e.props||os,_=t.props,b=t.type;if(b=="svg"?o="http://www.w3.org/2000/svg":b=="math"?o="http://www.w3.org/1998/Math/MathML":o||(o="http://www.w3.org/1999/xhtml"),i){for(l=0;l<i.length;l++)if((u=i[l])&&(b?u.localName==b:u.nodeType==3)){n=u,i[l]=null;break}}if(!n){if(y=h.ownerDocument||document,!b)return y.createTextNode(_);n=y.createElementNS(o,b,_.is?_:h),a&&(q.__m&&q.__m(t,i),a=!1),i=null}if(b){
if(h=b=="template"&&n.content||n,i=b=="textarea"&&_.defaultValue!=null?null:i&&_n.call(h.childNodes),!a&&i)for(w={},l=0;l<n.attributes.length;l++)w[(u=n.attributes[l]).name]=u.value;for(l in w)u=w[l],l=="dangerouslySetInnerHTML"?f=u:l=="children"||l in _||l=="value"&&"defaultValue"in _||l=="checked"&&"defaultChecked"in _||Ze(n,l,null,u,o);for(l in _)u=_[l],l=="children"?p=u:l=="dangerouslySetInnerHTML"?d=u:l=="value"?g=u:l=="checked"?$=u:a&&typeof u!="function"||w[l]===u||Ze(n,l,u,w[l],o);d?(a||
f&&(d.__html==f.__html||d.__html==n.innerHTML)||(n.innerHTML=d.__html),t.__k=[]):(f&&(n.textContent=""),(b=="foreignObject"||o=="http://www.w3.org/1998/Math/MathML"&&Da.test(b))&&(o="http://www.w3.org/1999/xhtml"),Io(h,p,t,e,s,o,i,r,i?i[0]:e.__k&&te(e,0),a,c),i&&i.some(Qt)),a&&b!="textarea"||(l="value",b=="progress"&&g==null?n.removeAttribute(l):g==null||g===n[l]&&(b!="progress"||g)||Ze(n,l,g,w[l],o),l="checked",$!=null&&$!=n[l]&&Ze(n,l,$,w[l],o))}else w===_||a&&n.data==_||(n.data=_);return n}function bn(n,t,e,s){
try{typeof n=="function"?t?t.__x=n(t)||1:s&&(s=s.__c||s.__e)&&(t=s.__x)&&(s.__x=null,typeof t=="function"?t():n(null)):n.current=t}catch(o){q.__e(o,e)}}function xn(n,t,e){var s,o,i,r;if(q.unmount&&q.unmount(n),!(s=n.ref)||s.current&&s.current!=n.__e||bn(s,null,t,n),s=n.__c){if(s.componentWillUnmount)try{s.componentWillUnmount()}catch(a){q.__e(a,t)}s.__P=s.__n=null}if(s=n.__k)for(r=0;r<s.length;r++)s[r]&&xn(s[r],t,typeof n.type!="function"||e&&!n.props.__P);e||((s=n.__c)&&(s=s.__z)&&(o=ss(s,i=[]))&&
(s==n.__e&&i.some(Qt),Qt(o),Qt(s)),Qt(n.__e)),n.__e=n.__c=n.__=null}function Ba(n,t,e){return this.constructor(n,e)}function Fo(n,t){var e,s,o,i;q.__&&q.__(n,t),t.nodeType==9&&(t=t.documentElement),s=(e=n&&32&n.__u)?null:t.__k,t.__k=Le(rs,{children:[n]}),o=[],i=[],vn(t,t.__k,s||os,os,t.namespaceURI,s?null:t.firstChild?_n.call(t.childNodes):null,o,s?s.__e:t.firstChild,e,i),Do(o,t.__k,i),t.__k.props.children=null}function as(n){function t(e){var s,o;return this.getChildContext||(s=new Set,(o={})[t.__c]=this,this.getChildContext=function(){return o},this.shouldComponentUpdate=function(i){this.props.value!=i.value&&s.forEach(function(r){r.__g|=4,wn(r)})},this.sub=function(i){s.add(i);var r=i.componentWillUnmount;i.componentWillUnmount=function(){s.delete(i),r&&r.call(i)}}),e.children}return t.__c="__cC"+Eo++,t.__=n,t.Provider=(t.Consumer=function(e,s){return e.children(s)}).contextType=t,t}q={__e:function(n,t,e,s){for(var o,i,r;t=t.__;)if((o=t.__c)&&(t=o.__v)&&!(1&o.__g)){o.__g|=4;try{if((r=(i=o.constructor)&&i.getDerivedStateFromError)&&o.setState(i.getDerivedStateFromError(n)),o.componentDidCatch&&(o.componentDidCatch(n,s||{}),r=1),r&&8&o.__g)return void(o.__g|=2)}catch(a){n=a}}throw ns=0,n}},Oo=0,Ra=function(n){return n!=null&&n.constructor===Ne},es.prototype.setState=function(n,t){var e=this.__s;e&&e!=this.state||(e=this.__s=Zt({},this.state)),typeof n=="function"&&(n=n(Zt({},
e),this.props)),n&&(Zt(e,n),this.__v&&(t&&this.__k.push(t),wn(this)))},es.prototype.forceUpdate=function(n){this.__v&&(this.__g|=4,n&&this.__h.push(n),wn(this))},es.prototype.render=rs,zt=[],ns=0,Mo=function(n,t){return n.__v.__b-t.__v.__b},ts=Symbol(),Ao=/(PointerCapture)$|Capture$/i,yn=0,$n={},Eo=0;var cs=class{constructor(t,e){this.svg=document.createElementNS("http://www.w3.org/2000/svg","svg"),this.set(this.svg,{width:t,height:e,viewBox:`0 0 ${t} ${e}`}),this.ruler=document.createElement("canvas").getContext("2d"),Object.assign(this,{globalAlpha:1,lineWidth:1,dash:[],path:""})}set(t,e){for(let[s,o]of Object.entries(e))t.setAttribute(s,o);return t}add(t,e){let s=this.svg.appendChild(document.createElementNS(this.svg.namespaceURI,t));return this.set(s,this.globalAlpha<1?{...e,opacity:this.
globalAlpha.toFixed(2)}:e)}beginPath(){this.path=""}moveTo(t,e){this.path+=`M${t.toFixed(1)} ${e.toFixed(1)}`}lineTo(t,e){this.path+=`${this.path?"L":"M"}${t.toFixed(1)} ${e.toFixed(1)}`}setLineDash(t){this.dash=t}fill(){this.add("path",{d:this.path,fill:this.fillStyle})}fillRect(t,e,s,o){this.add("rect",{x:t,y:e,width:s,height:o,fill:this.fillStyle})}measureText(t){return Object.assign(this.ruler,{font:this.font}).measureText(t)}fillText(t,e,s){this.text(t,{x:e,y:s,fill:this.fillStyle})}strokeText(t,e,s){
this.text(t,{x:e,y:s,...this.pen(),"stroke-linejoin":"round"})}stroke(){this.add("path",{d:this.path,...this.pen(),"stroke-dasharray":this.dash.join(" ")||"none"})}pen(){return{fill:"none",stroke:this.strokeStyle,"stroke-width":this.lineWidth.toFixed(2)}}arc(t,e,s){let o=s.toFixed(1);this.moveTo(t-s,e),this.path+=`a${o} ${o} 0 1 0 ${2*o} 0a${o} ${o} 0 1 0 ${-2*o} 0`}text(t,e){let[,s,o]=this.font.match(/^(\d+) ([\d.]+)px/),i={"font-family":"sans-serif","font-weight":s,"font-size":o},r={"text-anch\
or":this.textAlign==="center"?"middle":"start",dy:"0.35em"};this.add("text",{...e,...i,...r}).textContent=t}};var Ua="http://www.w3.org/2000/svg",za=["fill","fill-opacity","stroke","stroke-width","stroke-dasharray","opacity","font-size","font-weight","font-style","paint-order","text-anchor","display","vector-effect"],ls=12,Ho=3,Ga=".unsaved, .Button, .Toggle, .Choice, .Slider, .Menu, .Offer, .Search";function hs(n,t){let e=Object.assign(document.createElement("a"),{href:URL.createObjectURL(n),download:t});e.click(),setTimeout(()=>URL.revokeObjectURL(e.href),6e4)}function Ce(n){let[,t,e=1]=n.match(/^color\(srgb ([^/)]+)(?:\/ ([^)]+))?\)$/)??
[];return t?`rgba(${t.trim().split(" ").map(s=>Math.round(255*s))},${e})`:n}var kn=class{constructor(t){let{left:e,top:s,width:o,height:i}=t.getBoundingClientRect();Object.assign(this,{width:o+2*ls,height:i+2*ls,clips:0});let r={x:e-ls,y:s-ls,width:this.width,height:this.height},a={width:this.width,height:this.height,viewBox:Object.values(r).join(" ")};this.svg=this.add(null,"svg",{...a,"font-family":"Source Sans, Source Sans Pro, sans-serif"}),this.add(this.svg,"rect",{...r,fill:getComputedStyle(
t).getPropertyValue("--ground")}),this.trace(t,this.svg)}add(t,e,s){let o=document.createElementNS(Ua,e);for(let[i,r]of Object.entries(s))o.setAttribute(i,r);return t?.append(o),o}trace(t,e){if(getComputedStyle(t).display==="none"||getComputedStyle(t).visibility==="hidden"||t.matches(Ga))return;let s=getComputedStyle(t),{x:o,y:i,width:r,height:a}=t.getBoundingClientRect(),c={x:o,y:i,width:r,height:a};if(t.paintOn)return this.traceCanvas(t,e,c);if(s.opacity<1&&(e=this.add(e,"g",{opacity:s.opacity})),
t instanceof SVGElement)return this.traceDrawing(t,e,c);if(t instanceof HTMLCanvasElement)return this.add(e,"image",{...c,href:t.toDataURL()});if(this.traceBox(s,e,c),t.matches("mfrac")&&this.traceRule(e,c,t.firstChild.getBoundingClientRect().bottom,{stroke:Ce(s.color)}),s.borderTopStyle==="dashed"&&this.traceRule(e,c,i,{stroke:s.borderTopColor,"stroke-dasharray":"4 3"}),s.overflow!=="visible"){let h=`clip${this.clips++}`;this.add(this.add(e,"clipPath",{id:h}),"rect",c),e=this.add(e,"g",{"clip-p\
ath":`url(#${h})`})}for(let h of t.childNodes)h instanceof Text?this.traceText(h,s,e):h instanceof Element&&this.trace(h,e)}traceCanvas(t,e,{x:s,y:o,width:i,height:r}){let a=new cs(i,r);t.paintOn(a),e.append(a.set(a.svg,{x:s,y:o}))}traceBox(t,e,s){let o=parseFloat(t.borderRightWidth)>0;if(t.backgroundColor==="rgba(0, 0, 0, 0)"&&!o)return;let i=Math.min(parseFloat(t.borderTopLeftRadius),s.width/2,s.height/2),r=o?Ce(t.borderRightColor):"none";this.add(e,"rect",{...s,rx:i,fill:Ce(t.backgroundColor),
stroke:r})}traceRule(t,{x:e,width:s},o,i){this.add(t,"line",{x1:e,x2:e+s,y1:o+1,y2:o+1,...i})}traceDrawing(t,e,s){let o=t.cloneNode(!0),i=o.querySelectorAll("*");t.querySelectorAll("*").forEach((r,a)=>{let c=getComputedStyle(r);for(let h of za)i[a].style.setProperty(h,Ce(c.getPropertyValue(h)))});for(let[r,a]of Object.entries(s))o.setAttribute(r,a);e.append(o)}traceText(t,e,s){let o=document.createRange(),i=[];for(let{0:r,index:a}of t.data.matchAll(/[^\s-]*-|[^\s-]+/g)){o.setStart(t,a),o.setEnd(
t,a+r.length);let{left:c,right:h,top:l,bottom:d}=o.getBoundingClientRect(),f=i.at(-1);f&&Math.abs(f.top-l)<2?Object.assign(f,{right:h,end:o.endOffset}):i.push({left:c,right:h,top:l,bottom:d,start:a,end:o.endOffset})}for(let{left:r,right:a,top:c,bottom:h,start:l,end:d}of i){let f={"font-size":e.fontSize,"font-weight":e.fontWeight,"font-style":e.fontStyle,fill:Ce(e.color)},p={x:r,y:(c+h)/2,dy:"0.35em",textLength:a-r,lengthAdjust:"spacingAndGlyphs"};this.add(s,"text",{...p,...f}).textContent=t.data.
slice(l,d).replace(/\s+/g," ")}}};async function ee(n,t,e){let{svg:s,width:o,height:i}=new kn(n),r=new XMLSerializer().serializeToString(s);if(e==="svg")return hs(new Blob([r],{type:"image/svg+xml"}),`${t}.svg`);let a=Object.assign(new Image,{src:`data:image/svg+xml,${encodeURIComponent(r)}`});await a.decode();let c=Object.assign(document.createElement("canvas"),{width:Ho*o,height:Ho*i});c.getContext("2d").drawImage(a,0,0,c.width,c.height),c.toBlob(h=>hs(h,`${t}.png`))}function I(n){let t=Object.entries(n).flatMap(([e,s])=>[s].flat().map(o=>[e,`${o}`]));return String(new URLSearchParams(t))}var ds=class{query=new URLSearchParams;preview;value(t){return this.preview?.name===t?this.preview.value:this.query.getAll(t).at(-1)}position(t,e,s){if(this.preview?.name===t)return this.preview.position;let o=e.indexOf(this.value(t)??s);return o<0?e.indexOf(s):o}nodes(t){return this.query.has("node")?this.query.getAll("node"):t}after(t){let e=new URLSearchParams(t),s=[...this.
query].filter(([o])=>!e.has(o));return new URLSearchParams([...[...e].filter(([,o])=>o),...s])}differences(t){let e=this.after(t);return[...new URLSearchParams(t).keys()].filter(s=>String(e.getAll(s))!==String(this.query.getAll(s)))}holds(t){return!this.differences(t).length}};var le=class{constructor(t,e,s){Object.assign(this,{steps:t,onDone:e,onSlice:s}),this.channel=new MessageChannel,this.channel.port1.onmessage=()=>this.slice(),this.timer=setTimeout(()=>this.slice(),40)}slice(){let t=performance.now()+8,e;do e=this.steps.next();while(!e.done&&performance.now()<t);if(!e.done)return this.onSlice?.(),this.channel.port2.postMessage(null);this.cancel(),this.onDone(e.value)}cancel(){clearTimeout(this.timer),this.channel.port1.onmessage=null,this.channel.port1.close()}};var Ko=function(n,t,e,s){var o;t[0]=0;for(var i=1;i<t.length;i++){var r=t[i++],a=t[i]?(t[0]|=r?1:2,e[t[i++]]):t[++i];r===3?s[0]=a:r===4?s[1]=Object.assign(s[1]||{},a):r===5?(s[1]=s[1]||{})[t[++i]]=a:r===6?s[1][t[++i]]+=a+"":r?(o=n.apply(a,Ko(n,a,e,["",null])),s.push(o),a[0]?t[0]|=2:(t[i-2]=0,t[i]=o)):s.push(a)}return s},Wo=new Map;function Bo(n){var t=Wo.get(this);return t||(t=new Map,Wo.set(this,t)),(t=Ko(this,t.get(n)||(t.set(n,t=(function(e){for(var s,o,i=1,r="",a="",c=[0],h=function(f){i===1&&
(f||(r=r.replace(/^\s*\n\s*|\s*\n\s*$/g,"")))?c.push(0,f,r):i===3&&(f||r)?(c.push(3,f,r),i=2):i===2&&r==="..."&&f?c.push(4,f,0):i===2&&r&&!f?c.push(5,0,!0,r):i>=5&&((r||!f&&i===5)&&(c.push(i,0,r,o),i=6),f&&(c.push(i,f,0,o),i=6)),r=""},l=0;l<e.length;l++){l&&(i===1&&h(),h(l));for(var d=0;d<e[l].length;d++)s=e[l][d],i===1?s==="<"?(h(),c=[c],i=3):r+=s:i===4?r==="--"&&s===">"?(i=1,r=""):r=s+r[0]:a?s===a?a="":r+=s:s==='"'||s==="'"?a=s:s===">"?(h(),i=1):i&&(s==="="?(i=5,o=r,r=""):s==="/"&&(i<5||e[l][d+
1]===">")?(h(),i===3&&(c=c[0]),i=c,(c=c[0]).push(2,0,i),i=0):s===" "||s==="	"||s===`
`||s==="\r"?(h(),i=2):r+=s),i===3&&r==="!--"&&(i=4,c=c[0])}return h(),c})(n)),t),arguments,[])).length>1?t:t[0]}var Yo,ht,Uo,Sn=Object.is,ps=0,Jo=[],fs=[],it=q,zo=it.__r,Go=it.diffed,Vo=it.__c,qo=it.unmount;function us(n){var t=Yo++;it.__h&&it.__h(ht,t,ps||n),ps=0;var e=ht.__H||(ht.__H={__:[],__h:[]});return e.__[t]||(e.__[t]={})}function tt(n){return ps=1,Va(ti,n)}function Va(n,t,e){var s,o=us(2);return o.t=n,o.__c||(o.__=[e?e(t):ti(void 0,t),function(i){var r=(o.__N||o.__)[0],a=o.t(r,i);Sn(r,a)||(o.__N=[a,o.__[1]],o.__c.setState({}))}],o.__c=ht,ht.__f||(ht.__f=!0,ht.shouldComponentUpdate=(s=ht.shouldComponentUpdate,
function(i,r,a){var c=this.__H;if(!c)return!0;var h=!1,l=this.props!=i;if(c.__.some(function(f){f.__N&&(h=!0,Sn(f.__[0],f.__N[0])||(l=!0))}),s){var d=s.call(this,i,r,a);return h?d||l:d}return!h||l}))),o.__}function K(n,t){var e=us(4);!it.__s&&Zo(e.__H,t)&&(e.__P=!1,e.__=n,e.u=t,ht.__h.push(e))}function H(n){return ps=5,ct(function(){return{current:n}},[])}function ct(n,t){var e=us(7);return Zo(e.__H,t)&&(e.__=n(),e.__H=t),e.__}function ms(n){var t=ht.context[n.__c],e=us(9);return e.c=n,t?(e.__==null&&(e.__=!0,t.sub(ht)),t.props.value):n.__}function Qo(n){for(var t,e=[],s=function(){try{Ie(t)}catch(o){n?it.__e(o,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw o},e.push(t))}};t=fs.shift();)s();fs=e}function qa(){var n;do for(Qo(1);n=Jo.shift();){var t=n.__H;if(n.__P&&t)try{t.__h.some(Ie),t.__h.some(On),t.__h=[]}catch(e){t.__h=[],it.__e(e,n.__v)}}while(fs.length)}it.__k=Qo,it.__r=function(n){zo&&zo(n);var t=n.__c,e=t.__H;e&&(ht==t?t.__h=[]:(e.__h.some(Ie),e.__h.some(On)),e.__h=[],e.__.some(function(s){s.__N&&(s.__=s.__N),s.u=s.__N=void 0})),
ht=t,Yo=0},it.diffed=function(n){Go&&Go(n);var t=n.__c;t&&t.__H&&(t.__H.__h.length&&Xo(Jo.push(t)),t.__H.__.some(function(e){e.u&&(e.__H=e.u)})),ht=null},it.__c=function(n,t){t.some(function(e){try{e.__h.some(Ie),e.__h=e.__h.filter(function(s){return!s.__||On(s)})}catch(s){e.__h=[function(){throw s}]}}),Vo&&Vo(n,t)},it.unmount=function(n){qo&&qo(n);var t,e,s=n.__c;s&&s.__H&&(s.__H.__.some(function(o){try{if(o.__P&&o.__c){if(e===void 0){for(e=n.__;e&&(!e.__c||!e.__c.__P);)e=e.__;e=e&&e.__c}o.__P=
e,Xo(fs.push(o))}else Ie(o)}catch(i){t=i}}),s.__H=void 0,t&&it.__e(t,s.__v))};var jo=typeof requestAnimationFrame=="function";function ja(n){var t=function(){clearTimeout(e),jo&&cancelAnimationFrame(s),setTimeout(n)},e=setTimeout(t,35),s=jo&&requestAnimationFrame(t)}function Xo(n){n!=1&&Uo==it.requestAnimationFrame||((Uo=it.requestAnimationFrame)||ja)(qa)}function Ie(n){var t=n.__c;typeof t=="function"&&(n.__c=void 0,t())}function On(n){n.__c=n.__()}function Zo(n,t){return!n||n.length!=t.length||
t.some(function(e,s){return!Sn(e,n[s])})}function ti(n,t){return typeof t=="function"?t(n):t}var m=Bo.bind(Lo),Mn=as(void 0);function W(){return ms(Mn)}function z(n){return Object.keys(n).filter(t=>n[t]).join(" ")}function P({kind:n,isStale:t},e){return{class:z({block:!0,[n]:!0,...e}),"aria-busy":t||n==="Pending"}}function Pe(n,t){let e=W();K(()=>(e.replace[n](t),()=>e.replace[n](void 0)),[t])}function lt(n,t){let e=W(),s=H(void 0);return K(()=>{if(n&&s.current?.key!==n)return e.inBackground(t(),o=>s.current={key:n,result:o})},[n]),s.current?.key===n?s.current?.result:void 0}function Gt(n){
let t=H(n);return n!==void 0&&(t.current=n),t.current}function dt(n){let[t,e]=[H(null),H(null)];return K(()=>{let s=new AbortController;return e.current=n(t.current,s.signal),()=>s.abort()},[]),{root:t,drawing:e}}function Ot({block:n}){let{views:t}=W(),e=H(n),s=n?.kind==="Pending"&&!!e.current;s||(e.current=n);let o=e.current;return o?m`<${t[o.kind]} key=${o.kind} block=${s?{...o,isStale:s}:o} />`:m`<div hidden />`}function ei({page:n}){let{working:t}=W(),e=s=>m`<div class=${s}><${Ot} block=${n[s]} /></div>`;return m`
    <div class="first">
      <header>${e("pages")}${e("views")}${e("finders")}${e("tools")}</header>
      ${e("lesson")}${e("notices")}
      <article>
        <div class="question"><h1>${n.question}</h1><${Ya} text=${n.drawn} /></div>
        <div class="answer"><${Xa} key=${n.view} block=${n.answer} /></div>
        ${e("controls")}
        <div class="body"><${Ot} key=${n.view} block=${n.body} /></div>
      </article>
    </div>
    <div class="sections"><${Ot} key=${n.view} block=${n.sections} /></div>
    <span hidden ref=${t} />`}function si(n){let[t,e]=tt(void 0);return W().replace[n]=e,t}function Xa({block:n}){let t=si("answer");return m`<${Ot} block=${t===void 0?n:{kind:"Sentence",text:t,tone:""}} />`}function Ya({text:n}){let[t,e]=(si("caption")??n).split(/(?= · validation accuracy [^·]*$)/);return m`<p class="faint">${t}<span class="outcome">${e}</span></p>`}var ni={f4:Float32Array,i4:Int32Array,i2:Int16Array,u1:Uint8Array};function oi(n){return JSON.parse(n,(t,e)=>{if(!e?.packed)return e;let s=atob(e.bytes),o=new Uint8Array(s.length),i=ni[e.packed].BYTES_PER_ELEMENT;for(let r=0,a=0;r<i;r++)for(let c=r;c<s.length;c+=i)o[c]=s.charCodeAt(a++);if(e.frame)for(let r=e.frame;r<o.length;r++)o[r]+=o[r-e.frame];return new ni[e.packed](o.buffer)})}var Ja=8e7,gs=class{held=new Map;asked=new Set;constructor(t){this.fetch=t}get(t){let e=this.held.get(t);return e?(this.held.delete(t),this.held.set(t,e),e.content):this.ask([t])}ask(t){let e=t.filter(s=>!this.asked.has(s)&&!this.held.has(s));for(let s of e)this.asked.add(s);e.length&&this.fetch(e)}add(t,e){for(let[o,i]of Object.entries(t))this.held.has(o)||this.held.set(o,{content:oi(i),characters:i.length}),this.asked.delete(o);let s=[...this.held.values()].reduce((o,i)=>o+i.characters,0);for(let[
o,i]of this.held)s<=Ja||o in t||e.includes(o)||(this.held.delete(o),s-=i.characters)}};var Qa=["lesson","slide","answer"],Za=["Explorer","Arithmetic","Heads"],tc={ArrowRight:"onward",PageDown:"onward",ArrowLeft:"back",PageUp:"back"},Vt=class extends ds{page;coming;replace={};tasks=new Set;working=No();scrolledTo="";library;constructor(t,e,s){super(),this.root=t,this.host=e,this.views=s,this.parts=new gs(o=>e.fetch(o)),t.classList.add("gatviz"),t.addEventListener("click",o=>this.onClick(o)),addEventListener("keydown",o=>t.isConnected&&this.onKey(o),{capture:!0})}go(t){let[e,s]=[this.
offered(t),this.page];if(e===null||!s)return;let o=this.differences(e);if(o.some(i=>Qa.includes(i))&&this.root.dispatchEvent(new Event("step")),o.length){let i=o.some(r=>!s.minor.includes(r));this.query=this.after(e),this.host.write(this.query,i),this.host.send({change:e,isDrawn:o.every(r=>s.in_browser.includes(r))})}o.includes("view")||this.follow(),o.includes("node")&&!this.value("at")&&this.sheet.getBoundingClientRect().top<-50&&this.root.scrollIntoView()}offered(t){return[...new URLSearchParams(
t).keys()].every(s=>this.page?.in_browser.includes(s))||!this.host.reachable?t:this.host.reachable(t)}href(t){return this.host.href(this.after(t))}act(t){t[0]==="picture"?ee(this.picture(),this.query.get("view"),t[1]):this.host.send({action:t})}onClick(t){let e=t.target.closest("[data-go]"),s=e?.matches("[href]")&&(t.ctrlKey||t.metaKey||t.shiftKey);!e||s||(t.preventDefault(),this.go(e.getAttribute("data-go")??""))}onKey(t){let e=this.page?.lesson?.[tc[t.key]],s=t.target.closest("input:not([type=\
range]), select, textarea, [data-arrows]");!e||t.key.startsWith("Arrow")&&s||t.altKey||t.ctrlKey||t.metaKey||(t.preventDefault(),t.stopPropagation(),this.go(e))}show(t){if(this.coming=t,!t.needed.every(o=>this.part(o)))return;let e=this.page;[this.page,this.coming,this.query]=[t,void 0,new URLSearchParams(t.query)];let s={presenting:t.is_presenting,teaching:!!t.lesson,bare:!t.body,unmasked:!t.masks_itself,continued:t.sections.blocks.length>0,...t.body?.kind==="Pending"?{}:{exploring:Za.includes(
t.body?.kind??"")}};for(let[o,i]of Object.entries(s))this.root.classList.toggle(o,i);this.follow(),e&&(e.view!==t.view||e.at&&!t.at)&&this.root.scrollIntoView(),this.scrollToSection(t),this.root.dataset.view=t.view}follow(){if(this.page&&(this.root.classList.toggle("hiding",this.value("hide")==="true"),Fo(m`<${Mn.Provider} value=${this}><${ei} page=${this.page} /><//>`,this.root),this.working.current.ariaBusy=this.tasks.size>0,!!this.host.reachable))for(let t of this.root.querySelectorAll("[data\
-go]")){let e=this.offered(t.getAttribute("data-go")??"")!==null;t.classList.toggle("unoffered",!e),t instanceof HTMLButtonElement&&(t.disabled=!e)}}scrollToSection({view:t,at:e,sections:s}){let o=s.blocks.findIndex(({name:i})=>i===e);`${t} ${e}`!==this.scrolledTo&&this.root.querySelectorAll(".Section")[o]?.scrollIntoView(),(!e||o>=0&&s.blocks[o].body.kind!=="Pending")&&(this.scrolledTo=`${t} ${e}`)}get sheet(){return this.root.querySelector("article")??this.root}picture(){let t=e=>Math.min(e.getBoundingClientRect().
bottom,innerHeight)-Math.max(e.getBoundingClientRect().top,0);return[this.sheet,...this.root.querySelectorAll(".Section")].reduce((e,s)=>t(s)>t(e)?s:e)}inBackground(t,e){let s=new le(t,o=>{this.tasks.delete(s),e(o),this.follow()});return this.tasks.add(s),()=>{s.cancel(),this.tasks.delete(s)}}part(t){return t?this.parts.get(t):void 0}prefetch(t){this.host.prefetches&&this.parts.ask(t.filter(e=>e!==void 0))}hold(t){this.parts.add(t,this.page?.needed??[])}receive(t){this.hold(t),this.coming?this.show(
this.coming):this.follow()}plotly(){return this.library??=this.host.loadPlotly().then(()=>Reflect.get(window,"Plotly"))}};function E(n,t=3){if(!Number.isFinite(n))return"n/a";let e=Math.floor(Math.abs(n)*10**t*(1+2e-7)+.5);return(n<0&&e?"\u2212":"")+(e/10**t).toFixed(t)}function gt(n,t=3){let e=E(n,t);return n>0&&Number(e)?`+${e}`:e}function B(n,t=1){return Number.isFinite(n)?`${E(100*n,t)}%`:"n/a"}function Ht(n,t){return t>0&&t<20&&Number.isFinite(n)?`${Math.round(n*t)} of ${t}`:B(n)}function R(n,t){return`${n.toLocaleString("en-US")} ${t}${n===1?"":"s"}`}function ii(n,t={}){return n.replace(/\{(\w+)\}/g,(e,s)=>t[s]??
e)}function rt(n,t){return n.length<=t?n:`${n.slice(0,t-1).trimEnd()}\u2026`}function $s(n){return new Intl.ListFormat("en-GB").format(n)}function pt(n,t,e,s,o){let i=0;for(let r=0;r<o;r++)i+=n[t+r]*e[s+r];return i}function se(n,t){return pt(n,0,t,0,n.length)}function V(n){return n.reduce((t,e)=>t+e,0)}function ws(n){return n[0].map((t,e)=>V(n.map(s=>s[e]))/n.length)}function U(n,t=0){return Array.from({length:n},(e,s)=>t+s)}var st="yours",ri=40,[ot,An]=[1,2],ec={cut:"add",add:"cut",off:"on",on:"off",head:"head"};function wt(n){if(!n.offsets){n.offsets=new Int32Array(n.isComplete.length+1);for(let t of n.target)n.offsets[t+1]++;for(let t=1;t<n.offsets.length;t++)n.offsets[t]+=n.offsets[t-1]}return n.offsets}var $t=class n{constructor(t){this.list=t}static in(t){let e=s=>Array.from(`${s},`.matchAll(/"((?:[^"]|"")*)",|([^,]*),/g),([,o,i])=>o?.replaceAll('""','"')??i);return new n(t.getAll("edit").map(e).filter(s=>s.length===
3))}get change(){let t=e=>/^[\p{L}\p{N}]+$/u.test(e)?e:`"${String(e).replaceAll('"','""')}"`;return I({edit:this.list.length?this.list.map(e=>e.map(t).join()):""})}get isFull(){return this.inForce().list.length>=ri}of(...t){return this.list.filter(([e])=>t.includes(e))}inForce(){let t=[];for(let[e,s,o]of this.list){let i=t.findLastIndex(r=>r[0]===ec[e]&&r[1]===s&&r[2]===o);i<0?t.push([e,s,o]):t.splice(i,1)}return new n(t)}plus(...t){let e=new n([...this.inForce().list,t.map(String)]);return[e,e.
inForce()].find(({list:s})=>s.length<=ri)??this}without(t){return new n(this.list.filter((e,s)=>!t(e,s)))}undone(){return this.without((t,e)=>e===this.list.length-1)}get paper(){let[,t,e]=this.of("paper").at(-1)??[];return t===void 0?null:{title:t,words:e.split(" ").filter(Boolean)}}withPaper(t,e){let s=([i,r,a])=>["on","off"].includes(i)&&r===st&&!e.includes(a),o=this.without(i=>i[0]==="paper"||s(i));return new n([["paper",t,e.join(" ")],...o.list])}wordsOf(t,e){let s=new Set(e);for(let[o,i,r]of this.
of("on","off"))i===t&&s[o==="on"?"add":"delete"](r);return[...s]}droppedHeads(t){let e=new Set;for(let[,s,o]of this.of("head"))e.delete(`${s},${o}`)||e.add(`${s},${o}`);return new Set([...e,...t.map(String)])}rows(t,e){let s=t.features.columnOf??new Map(t.features.names.map((r,a)=>[r,a]).reverse());t.features.columnOf=s;let o=new Map,i=r=>{if(!o.has(r)){let{columns:a,values:c}=e.isNew(r)?{columns:[]}:t.row(r);o.set(r,{had:new Map(Array.from(a,(h,l)=>[h,c[l]])),on:new Set(a)})}return o.get(r).on};
if(e.isNew(e.ids.length-1)){let r=i(e.ids.length-1);for(let a of this.paper.words)s.has(a)&&r.add(s.get(a))}for(let[r,a,c]of this.of("on","off"))e.places.has(a)&&s.has(c)&&i(e.places.get(a))[r==="on"?"add":"delete"](s.get(c));return new Map([...o].map(([r,{had:a,on:c}])=>{let h=Int32Array.from(c).sort();return[r,{columns:h,values:Float32Array.from(h,l=>a.get(l)??1)}]}))}edges(t,e,{direction:s,self_loops:o}){let i=e.ids.length,r=new Map;i>t.isComplete.length&&o&&r.set((i-1)*(i+1),!0);for(let[y,...w]of this.
of("cut","add")){let[_,b]=w.map(k=>e.places.get(k));_===void 0||b===void 0||(s!=="reverse"&&r.set(b*i+_,y==="add"),s!=="forward"&&r.set(_*i+b,y==="add"))}if(!r.size&&i===t.isComplete.length)return t;let a=t.source.length+r.size,[c,h,l]=[new Int32Array(a),new Int32Array(a),new Uint8Array(a)],d=[...r].sort(([y],[w])=>y-w),f=[],[p,u]=[0,0],g=y=>{let w=u;for(;u<t.source.length&&t.target[u]*i+t.source[u]<y;)u++;for(let[_,b]of[[c,t.source],[h,t.target],[l,t.added]])_.set(b.subarray(w,u),p);p+=u-w};for(let[
y,w]of d){g(y);let _={source:y%i,target:Math.floor(y/i)},b=t.target[u]===_.target&&t.source[u]===_.source;if(b&&!w)f.push(_),u++;else if(!b&&w){let k=_.source===_.target&&e.isNew(_.source);[c[p],h[p],l[p]]=[_.source,_.target,k?0:An],p++}}g(1/0);let $={source:c.subarray(0,p),target:h.subarray(0,p),added:l.subarray(0,p),isComplete:new Uint8Array(i).fill(1),cut:f};return wt($),$}};function X({colour:n,title:t}){return m`<i class="dot" title=${t} style=${{background:n}} />`}function D({change:n,class:t="act",...e}){return m`<button class=${t} data-go=${n} ...${e} />`}function ys({change:n,isOn:t,label:e,class:s=""}){let o=`Switch \u201C${e}\u201D ${t?"off":"on"}`;return m`
    <${D} class="switch ${s}" change=${n} role="switch" aria-checked=${t} title=${o}>${e}<//>`}function he({share:n,largest:t,text:e}){let s=`${50*Math.abs(n)/t}%`;return m`
    <span class="both-ways"><i class=${n<0?"minus":"plus"} style=${{width:s}} /></span>
    <span class="share">${e}</span>`}function _s({nodes:n,edge:{source:t,isLoop:e,origin:s},change:o}){return m`
    <td class="name">
      <div>
        <${o?"button":"span"} title=${n.label(t)} data-go=${o} data-id=${n.ids[t]}>
          <${X} colour=${n.colour(t)} title=${n.className(t)} />
          ${e?"Itself":n.label(t)}
        <//>
        ${s===ot&&m`<small class="added">✕ false</small>`}
      </div>
    </td>`}function vs({nodes:n,node:t,predicted:e}){let s=e===n.labels[t]?"right":"wrong";return n.labels[t]>=0&&m`<b class=${s}> (${s})</b>`}function de(n){return{"--heat":`${Math.min(100*Math.abs(n),100).toFixed(0)}%`}}var sc=["","training ","validation ","test "];function yt({subject:n,withPrediction:t=!0}){let{nodes:e,node:s,id:o,trace:i,isHidden:r,edits:a,isEdited:c,facts:h}=n,l=e.isNew(s),d=a.list.length>0||c&&!h.leadsWithK;return m`
    <div class="cards">
      <div class="card" data-trace=${i.key}>
        <b class="title" title=${e.label(s)}>${e.label(s)}</b>
        <p class="facts">
          ${e.classes.length>0&&!l&&m`
            <span><${X} colour=${e.colour(s)} />${e.className(s)}</span>`}
          <span class="faint">${l?`your own ${e.noun}`:`${sc[i.split[s]??0]}${e.noun} ${o}`}</span>
          ${t&&!r&&m`<${nc} subject=${n} />`}
        </p>
        ${d&&m`<${oc} subject=${n} />`}
      </div>
    </div>`}function nc({subject:{nodes:n,node:t,trace:e,before:s}}){let[o]=e.likeliest(t);if(!o)return null;let[i,r]=o,[a,c]=s?.likeliest[0]??[-1,0],h=a===i?`${gt(100*(r-c),1)} points`:`was ${n.classes[a]}, ${B(c)}`;return m`
    <span>
      Predicted: <${X} colour=${n.palette[i]} />${`${n.classes[i]}, `}
      <b class="probability">${B(r)}</b>
      <${vs} nodes=${n} node=${t} predicted=${i} />
    </span>
    ${a>=0&&m`<b class="change">${h}</b>`}`}function oc({subject:{edits:n,k:t,runner:e}}){let s=n.without(([i])=>i!=="paper"),o=n.list.length>s.list.length;return!o&&t===e.ownK?null:m`
    <p class="actions unsaved">
      ${o&&m`<${D} change=${n.undone().change}>Undo<//>`}
      <${D} change="${s.change}&k=">Reset<//>
      ${n.isFull&&m`<span class="faint">That is as many edits as a link holds.</span>`}
    </p>`}var Tn=8,En=3,ai=3,ic={i:"target",j:"source",ij:"edge"},rc=Object.entries({".node.target":"target",".node.chosen, .name.chosen":"source",".arrow.chosen, .pill.chosen":"edge"});function bs({mathml:n,texts:t={}}){let e=H(null);return K(()=>{for(let s of e.current.querySelectorAll("[data-slot]")){let o=t[s.dataset.slot],i="+\xD7\u2212".includes(s.previousSibling?.textContent??" ");s.textContent=i&&o.startsWith("\u2212")?`(${o})`:o}for(let s of e.current.querySelectorAll("msub, msubsup")){let o=ic[s.
children[1].textContent];o&&(s.dataset.role=o)}}),m`<span class="line" ref=${e} dangerouslySetInnerHTML=${{__html:n}} />`}function xs({target:n,currentTarget:{dataset:t}}){let s=rc.find(([o])=>n.closest(o))?.[1]??n.closest("[data-role]")?.getAttribute("data-role")??"";s!==(t.pointing??"")&&(t.pointing=s)}function pe(n){return`(${n.slice(0,En).map(e=>E(e,2)).join(", ")}${n.length>En?", \u2026":""})`}function ac({neighbourhood:n,facts:t,node:e},s,o,i){let r=o.edge(s.source,i);if(!r)return;let{all:a,
kept:c,total:h,isOff:l}=n,{root:d,parameters:f,degree:p}=o.given,u=(t.renormalize?c:a).map(({score:k})=>k),g=u.reduce((k,N)=>Math.max(k,N),-1/0),$=u.length&&Math.abs(g)>Tn?g:0,y=o.steps(i).map(([,k])=>k),w={score:s.score,weight:s.weight,total:h,shift:$,exp:Math.exp(s.score-$),denominator:V(u.map(k=>Math.exp(k-$))),"degree-i":String(p(e)),"degree-j":String(p(s.source)),z:pe(r.z),sum:pe(y[0]),mean:pe(y[1]??y[0]),output:pe(y[y.length-1]),root:d?pe(o.ofOutput(d,i)):"",bias:f.bias?pe(o.ofOutput(f.bias,
i)):"",...o.scoring.numbers?.(r)},_=t.renormalize&&!l&&c.length<a.length,b=Math.abs(s.score)>=Math.fround(o.settings.score_clip??1/0);return{texts:Object.fromEntries(Object.entries(w).map(([k,N])=>[k,typeof N=="string"?N:E(N)])),terms:o.scoring.terms?.(r),conditions:{kept:s.isKept,dropped:!s.isKept&&!l,off:l,short:r.z.length<=En,shifted:$!==0&&s.isKept,cut:_,whole:!_,clipped:b,unclipped:!b}}}function cc({headings:n,rows:t}){let e=t.map((i,r)=>({entry:r+1,cells:i,term:i[i.length-1]}));e.sort((i,r)=>Math.
abs(r.term)-Math.abs(i.term));let[s,o]=[e.slice(0,ai).sort((i,r)=>i.entry-r.entry),e.slice(ai)];return m`
    <table class="terms">
      <tr>${["entry",...n].map(i=>m`<th class="number">${i}</th>`)}</tr>
      ${s.map(({entry:i,cells:r})=>m`
        <tr>${[i,...r.map(a=>E(a))].map(a=>m`<td class="number">${a}</td>`)}</tr>`)}
      ${o.length>0&&m`
        <tr>
          <td class="number" colspan=${n.length}>${o.length} more</td>
          <td class="number">${E(V(o.map(({term:i})=>i)))}</td>
        </tr>`}
    </table>`}function lc({facts:n,layer:t,heads:e}){return n.network?.layers.at(-1)?.concat?"later":t===n.heads.length?e>1?"averaged":"output":t===1?"first":"later"}function ks({subject:n,steps:t=n.facts.equations??[]}){let{chosen:e,isHidden:s,head:o,vectors:i}=n,a=e&&!e.isCut&&!s&&o!=="mean"&&i?ac(n,e,i,o):void 0,c={...a?.conditions??{whole:!0},[lc(n)]:!0};return m`<${Re} steps=${t} conditions=${c} numbers=${a} />`}function Re({steps:n,conditions:t,numbers:e}){let s=([o,i])=>i==="terms"?e?.terms&&
m`<${cc} ...${e.terms} />`:(!i||i.split(", ").every(a=>t[a]))&&(e||!o.includes("data-slot"))&&m`<${bs} mathml=${o} texts=${e?.texts} />`;return m`
    <div class="equations">
      ${n.map(({title:o,role:i,lines:r})=>m`<section data-role=${i}><b>${o}</b>${r.map(s)}</section>`)}
    </div>`}var[Tt,qt]=[1,2],et=class n{static of(t){return t.nodes??=new n(t)}constructor(t){Object.assign(this,t,{places:new Map(t.ids.map((e,s)=>[e,s]))})}get featureNoun(){return this.hasWords?"words":"features"}isNew(t){return!!this.paper&&t===this.ids.length-1}withPaper(t){let{paper:e}=t,s=t.of("add").filter(i=>i.includes(st,1)).flatMap(i=>i.slice(1)).map(i=>this.places.get(i)).filter(i=>i>=0),o=[0,1].map(i=>s.reduce((r,a)=>r+this.xy[2*a+i],0)/(s.length||1)+.01);return Object.assign(Object.create(this),
{paper:e,ids:[...this.ids,st],names:[...this.names??this.ids.map(()=>""),e.title],places:new Map(this.places).set(st,this.ids.length),labels:Int32Array.from([...this.labels,-1]),xy:Float32Array.from([...this.xy,...o]),total:this.total+1})}wordsOf(t){return this.isNew(t)?this.paper.words:Array.from(this.words.subarray(this.wordOffsets[t],this.wordOffsets[t+1]),e=>this.vocabulary[e])}label(t){let e=this.isSparse?this.wordsOf(t).slice(0,3):[];return this.names?.[t]||!e.length?this.names?.[t]||this.
ids[t]:`${this.noun[0].toUpperCase()}${this.noun.slice(1)} ${this.ids[t]}: ${e.join(", ")}`}colour(t){return this.palette.at(this.labels[t])}className(t){return this.classes[this.labels[t]]??"unlabelled"}tag(t){return{id:this.ids[t],name:this.label(t),label:this.className(t),colour:this.colour(t)}}relation(t,e){let{citing:s,cited:o}=this;if(!s.length||t===e)return"";let i=this.paper?Object.getPrototypeOf(this):this,r=(c,h)=>c*i.ids.length+h;i.citations??=new Set(Array.from(s,(c,h)=>r(c,o[h])));let a=(c,h)=>this.
isNew(c)||!this.isNew(h)&&i.citations.has(r(c,h));return a(t,e)?a(e,t)?"cite each other":"cites it":a(e,t)?"cited by it":""}};var Ln={elu:n=>n>0?n:Math.expm1(n),relu:n=>Math.max(n,0)};function Ss({norm:n,activation:t,residual:e,initial_residual:s},o,i,r){let{input:a,initial:c,moments:h}=i,l=o,d=(f,p)=>{l=l.map(p),r?.(f,l)};if(h){let f=Math.sqrt(l.length/(h.variance+1e-5));d("PairNorm",(p,u)=>(p-h.mean[u])*f)}if(n==="layer"){let f=l.reduce((u,g)=>u+g,0)/l.length,p=l.reduce((u,g)=>u+(g-f)**2,0)/l.length;d("LayerNorm",u=>(u-f)/Math.sqrt(p+1e-5))}if(d(t==="elu"?"ELU":"ReLU",Ln[t]),a&&e&&d("+ input",(f,p)=>f+a[p]),c&&s){let f=`\
\xD7 ${Number((1-s).toPrecision(6))} + ${s} \xD7 first layer`;d(f,(p,u)=>p+s*(c[u]-p))}return l}var hc=.2,ci=3,li=1e-12,Ms=n=>n>0?1:hc,Os=n=>Ms(n)*n,fe=(n,t)=>t.map(e=>n*e),hi={gat:{score:({z:n,channels:t},{a_source:e,a_target:s},o,i,r)=>Os(pt(s,r,n,o,t)+pt(e,r,n,i,t)),split({z:n,zTarget:t,a_source:e,a_target:s}){let o=Ms(se(s,t)+se(e,n));return[fe(o,e),fe(o,s)]},numbers({z:n,zTarget:t,a_source:e,a_target:s}){let[o,i]=[se(s,t),se(e,n)];return{target:o,source:i,inner:o+i,slope:String(Ms(o+i))}}},gatv2:{score({z:n,zTarget:t,channels:e},{a:s},o,i,r){let a=0;for(let c=0;c<e;c++)a+=s[r+c]*Os(t[o+
c]+n[i+c]);return a},split({z:n,zTarget:t,a:e}){let s=e.map((o,i)=>o*Ms(t[i]+n[i]));return[s,s]},terms:({z:n,zTarget:t,a:e})=>({headings:["a","W\u2032h\u1D62 + Wh\u2C7C","LeakyReLU","product"],rows:e.map((s,o)=>{let i=t[o]+n[o];return[s,i,Os(i),s*Os(i)]})})},cosine:{score({z:n,channels:t},e,s,o){let[i,r]=[Math.sqrt(pt(n,s,n,s,t)),Math.sqrt(pt(n,o,n,o,t))];return Math.min(i,r)>li?ci*pt(n,s,n,o,t)/(i*r):0},split({z:n,zTarget:t}){let[e,s]=[Math.hypot(...t),Math.hypot(...n)],o=Math.min(e,s)>li?ci/2/
(e*s):0;return[fe(o,t),fe(o,n)]},numbers:({z:n,zTarget:t})=>({dot:se(n,t),"length-i":Math.hypot(...t),"length-j":Math.hypot(...n)})},dot:{score:({z:n,zTarget:t,channels:e},s,o,i)=>pt(t,o,n,i,e)/Math.sqrt(e),split:({z:n,zTarget:t})=>[fe(.5/Math.sqrt(n.length),t),fe(.5/Math.sqrt(n.length),n)],numbers:({z:n,zTarget:t})=>({dot:se(n,t),channels:String(n.length)})},uniform:{score:()=>0},gcn:{score:null}};function jt(n){if(!Object.hasOwn(hi,n))throw new Error(`The page has no scoring "${n}". Add it to \
scorings.js.`);return hi[n]}var dc=3,pc=64,As=(n,t)=>Math.hypot(...n)/(Math.hypot(...n)+Math.hypot(...t)||1),Nn=new Float64Array(0);function di(n){return Nn.length!==n&&(Nn=new Float64Array(n)),Nn.fill(0)}function De({columns:n,values:t},e,s){let o=s.length,i=di(o),r=0;for(;!n&&r+4<=t.length;r+=4){let[a,c,h,l]=[t[r],t[r+1],t[r+2],t[r+3]];for(let d=0,f=r*o;d<o;d++,f++)i[d]+=a*e[f]+c*e[f+o]+h*e[f+2*o]+l*e[f+3*o]}for(;r<t.length;r++){let a=t[r],c=(n?n[r]:r)*o;for(let h=0;h<o;h++)i[h]+=a*e[c+h]}for(let a=0;a<o;a++)s[a]+=i[a];return s}
function Cn({heads:n,scores:t,kept:e,weights:s},o,i,r,a,c){let h=-1/0;for(let d=o;d<i;d++)h=Math.max(h,t[d*n+r]),e[d*n+r]=i-o<=a;if(i-o>a){let d=Array.from({length:i-o},(f,p)=>(o+p)*n+r);for(let f of d.sort((p,u)=>t[u]-t[p]||p-u).slice(0,a))e[f]=1}let l=0;for(let d=o*n+r;d<i*n;d+=n)(e[d]||!c)&&(l+=Math.exp(t[d]-h));for(let d=o*n+r;d<i*n;d+=n)s[d]=e[d]?Math.exp(t[d]-h)/l:0}var Lt=class{constructor(t,e,s){Object.assign(this,t,{features:s});let o=i=>e[`${i}.w`]&&{w:e[`${i}.w`],bias:e[`${i}.bias`]};
[this.first,this.last]=[o("first"),o("last")],this.score=jt(t.scoring).score,this.parameters=t.layers.map(()=>({}));for(let[i,r]of Object.entries(e)){let[a,c,h]=i.split(".");a==="layers"&&(this.parameters[c][h]=r)}this.isLazy=this.layers.length<=dc&&this.norm!=="pair"}row(t){let{offsets:e,columns:s,values:o}=this.features,i=s.subarray(e[t],e[t+1]);return{columns:i,values:o?.subarray(e[t],e[t+1])??new Float32Array(i.length).fill(1)}}scaled({columns:t,values:e}){let{by_row:s,shift:o,scale:i}=this.
scaling;if(s){let a=e.reduce((c,h)=>c+Math.abs(h),0)||1;return{columns:t,values:e.map(c=>c/a)}}if(!o)return{columns:t,values:i?e.map((a,c)=>a*i[t[c]]):e};let r=new Float64Array(o.length);return t.forEach((a,c)=>r[a]=e[c]),{columns:Int32Array.from(r.keys()),values:r.map((a,c)=>(a-o[c])*i[c])}}},Nt=class{constructor(t,e,{k:s=1/0,rows:o=new Map,droppedHeads:i=new Set}){Object.assign(this,{network:t,edges:e,k:s,rows:o,droppedHeads:i,size:e.offsets.length-1,layers:[]})}layer(t){return this.layers[t-1]??=
this.allocate(t)}allocate(t){let{network:e,size:s}=this,{heads:o,channels:i,concat:r}=e.layers[t-1],{w_target:a,w_root:c}=e.parameters[t-1],h=p=>new Float32Array(s*p),l=this.edges.source.length*o,d=r?o*i:i,f=(p=h(o*i))=>({z:p,zTarget:a?h(o*i):p,root:c&&h(d),isProjected:new Uint8Array(s)});return{heads:o,channels:i,width:d,concat:r,...t===1&&!this.rows.size?e.firstMessages??=f():f(),scores:e.score&&new Float32Array(l),kept:new Uint8Array(l),weights:new Float32Array(l),summed:h(d),hidden:h(d),isAttended:new Uint8Array(
s),isFinished:new Uint8Array(s)}}*complete(){for(let t=1;t<=this.network.layers.length;t++){for(let e of[this.attention,this.hidden])for(let s=0;s<this.size;s++)e.call(this,t,s),s%pc===0&&(yield);yield t}}logits(t){let{last:e,layers:s}=this.network,o=this.hidden(s.length,t);return e?De({values:o},e.w,e.bias.slice()):o}features(t){return this.network.scaled(this.rows.get(t)??this.network.row(t))}input(t,e){let{first:s,activation:o}=this.network;return t>1?this.hidden(t-1,e):s&&De(this.features(e),
s.w,s.bias.slice()).map(Ln[o])}projectNode(t,e){let{z:s,zTarget:o,root:i,isProjected:r,heads:a,channels:c,width:h}=this.layer(t);if(r[e])return;let{w:l,w_target:d,w_root:f}=this.network.parameters[t-1],p=this.input(t,e),u=p?{values:p}:this.features(e),g=[e*a*c,(e+1)*a*c];De(u,l,s.subarray(...g)),d&&De(u,d,o.subarray(...g)),i&&De(u,f,i.subarray(e*h,(e+1)*h)),r[e]=1}attention(t,e){let s=this.layer(t);if(s.isAttended[e])return s;let{source:o,offsets:i}=this.edges,{heads:r,channels:a,scores:c,kept:h,
weights:l}=s,{renormalize:d,score_clip:f,score:p}=this.network,[u,g,$]=[i[e],i[e+1],f??1/0],y=this.network.parameters[t-1];this.projectNode(t,e);for(let w=u;w<g;w++)this.projectNode(t,o[w]);for(let w=0;w<r;w++){for(let _=u;_<g;_++)if(c){let[b,k]=[(e*r+w)*a,(o[_]*r+w)*a];c[_*r+w]=Math.min(Math.max(p(s,y,b,k,w*a),-$),$)}else{let b=(g-u)*(i[o[_]+1]-i[o[_]]);l[_*r+w]=b?1/Math.sqrt(b):0,h[_*r+w]=1}if(c&&Cn(s,u,g,w,this.k,d),c&&this.network.skipsSoftmax)for(let _=u*r+w;_<g*r;_+=r)l[_]=h[_]&&Math.exp(c[_]);
if(!(!this.droppedHeads.size||!this.droppedHeads.has(`${t},${w+1}`)))for(let _=u;_<g;_++)l[_*r+w]=h[_*r+w]=0}return this.aggregate(s,y,e),s.isAttended[e]=1,s}pairScores(t,e,s){let[o,{score:i,score_clip:r,parameters:a}]=[this.layer(t),this.network],[{heads:c,channels:h},l]=[o,r??1/0];for(let d of[e,s])this.projectNode(t,d);return Array.from({length:c},(d,f)=>{let[p,u]=[s,e].map(g=>(g*c+f)*h);return Math.min(Math.max(i(o,a[t-1],p,u,f*h),-l),l)})}aggregate({heads:t,channels:e,width:s,concat:o,z:i,root:r,
weights:a,summed:c},{bias:h},l){let{source:d,offsets:f}=this.edges,p=di(s);h&&p.set(h);for(let u=f[l];u<f[l+1];u++)for(let g=0;g<t;g++){let $=a[u*t+g]/(o?1:t),y=(d[u]*t+g)*e,w=o?g*e:0;if($)for(let _=0;_<e;_++)p[w+_]+=$*i[y+_]}if(r)for(let u=0;u<s;u++)p[u]+=r[l*s+u];c.set(p,l*s)}aggregated(t,e,s){let{heads:o,channels:i,z:r,weights:a}=this.attention(t,e),{source:c,offsets:h}=this.edges,l=new Array(i).fill(0);for(let d=h[e];d<h[e+1];d++){let f=(c[d]*o+s)*i;for(let p=0;p<i;p++)l[p]+=a[d*o+s]*r[f+p]}
return l}rootShares(t,e){let[s,o]=[this.rootWeightShares(t,e),this.residualShares(t,e)];return s&&o?o.map((i,r)=>i+(1-i)*s[r]):s??o}residualShares(t,e){let{residual:s,initial_residual:o,layers:i,first:r}=this.network,a=(s||o)&&i[t-1].concat&&this.input(t,e);if(!a)return;let c=(r?this.input(1,e):this.hidden(1,e)).map($=>o*$),h=this.hidden(t,e).map(($,y)=>$-c[y]),l=a.map($=>(1-o)*s*$),d=h.map(($,y)=>$-l[y]),{heads:f,channels:p,width:u}=this.layer(t);return[[0,u],...Array.from({length:f},($,y)=>[y*
p,(y+1)*p])].map($=>{let y=(w,_)=>As(w.subarray(...$),_.subarray(...$));return 1-(1-y(c,h))*(1-y(l,d))})}rootWeightShares(t,e){let{heads:s,channels:o,width:i,root:r}=this.attention(t,e);if(!r)return;let a=r.subarray(e*i,(e+1)*i),c=Array.from({length:s},(l,d)=>this.aggregated(t,e,d));if(!this.network.layers[t-1].concat)return[ws(c),...c].map(l=>As(a,l));let h=l=>a.subarray(l*o,(l+1)*o);return[As(a,c.flat()),...c.map((l,d)=>As(h(d),l))]}hidden(t,e){let{hidden:s,width:o,concat:i,isFinished:r}=this.
layer(t),a=s.subarray(e*o,(e+1)*o);if(r[e])return a;let c=this.attention(t,e).summed.subarray(e*o,(e+1)*o);return a.set(i?Ss(this.network,c,this.surroundings(t,e)):c),r[e]=1,a}surroundings(t,e){let{norm:s,residual:o,initial_residual:i,first:r}=this.network;if(!this.layer(t).concat)return{};let a=(o||i)&&this.input(t,e);return{input:a,initial:a&&i&&(r?this.input(1,e):this.hidden(1,e)),moments:s==="pair"&&(this.layer(t).moments??=this.moments(t))}}moments(t){let{summed:e,width:s}=this.layer(t);for(let r=0;r<
this.size;r++)this.attention(t,r);let o=new Float64Array(s);for(let r=0;r<e.length;r++)o[r%s]+=e[r]/this.size;let i=0;for(let r=0;r<e.length;r++)i+=(e[r]-o[r%s])**2;return{mean:o,variance:i/this.size}}};var fc=4;function _t({heads:n,scores:t,weights:e,kept:s},o,i){let[r,a]=i==="mean"?[o*n,(o+1)*n]:[o*n+i-1,o*n+i],c={weight:0,score:t?0:NaN,isKept:!1};for(let h=r;h<a;h++)c.weight+=e[h]/(a-r),c.isKept||=s[h]>0,t&&(c.score+=t[h]/(a-r));return c}var Es=class{likeliest(){return[]}rootShares(t,e){let{rootShares:s,heads:o}=this.attention(t,e);return s?.subarray(e*(o+1),(e+1)*(o+1))}*complete(){}*accuracy(){let[t,e]=[0,0];for(let s=0;s<this.split.length;s++)this.split[s]===qt&&(t+=this.likeliest(s)[0]?.[0]===
this.nodes.labels[s],e++%16===0&&(yield));return t/e}},Ts=class extends Es{constructor(t,e,s){super();let{network:o,edges:i,outcome:r,facts:a}=t,c=e.paper&&a.canWrite?t.nodes.withPaper(e):t.nodes,h=e.droppedHeads(a.edited.dropped_heads),l=e.rows(o,c);Object.assign(this,{network:o,nodes:c,edits:e,droppedHeads:h,k:s,split:r.split,edges:e.edges(i,c,o),isWhole:!1}),this.pass=new Nt(o,this.edges,{k:s,rows:l,droppedHeads:h})}get isReady(){return this.network.isLazy||this.isWhole}*complete(){yield*this.
pass.complete(),this.isWhole=!0}attention(t,e){return this.pass.attention(t,e)}rootShares(t,e){return this.pass.rootShares(t,e)}likeliest(t){let e=this.pass.logits(t),s=Math.max(...e),o=Array.from(e,r=>Math.exp(r-s)),i=o.reduce((r,a)=>r+a);return o.map((r,a)=>[a,r/i]).sort((r,a)=>a[1]-r[1])}},In=class extends Es{constructor(t,e){super();let{nodes:s,edges:o,outcome:i}=t;Object.assign(this,{runner:t,nodes:s,edges:o,k:e,droppedHeads:new Set(t.facts.edited.dropped_heads.map(String)),outcome:e===void 0?
i:null,split:i.split,isReady:!0,isWhole:!0,cut:[]})}attention(t){let e=this.runner.stage.part(this.runner.parts.layers[t-1]);return this.k===void 0||!e.scores?e:this.cut[t]??=this.cutToK(e,t)}cutToK(t,e){let{heads:s}=t,{wasTrainedHere:o,renormalize:i}=this.runner.facts,r={...t,kept:new Uint8Array(t.kept.length),weights:new Float32Array(t.weights.length)},{offsets:a}=this.edges;for(let c=0;c+1<a.length;c++)for(let h=0;h<s;h++){if(this.droppedHeads.has(`${e},${h+1}`)||(Cn(r,a[c],a[c+1],h,this.k,i),
o))continue;let l=Array.from({length:a[c+1]-a[c]},(p,u)=>(a[c]+u)*s+h);for(let p of l)r.kept[p]&=t.kept[p];let d=p=>p.reduce((u,g)=>u+t.weights[g],0),f=d(l)/(d(l.filter(p=>r.kept[p]))||1);for(let p of l)r.weights[p]=r.kept[p]*t.weights[p]*f}return r}likeliest(t){let{width:e=0,likeliest:s,probabilities:o}=this.outcome??{};return Array.from({length:e},(i,r)=>[s[t*e+r],o[t*e+r]])}},ue=class n{static of(t,{parts:e,facts:s}){if([e.graph,e.edges,e.outcome,e.parameters,e.features].filter(Boolean).map(r=>t.
part(r)).includes(void 0))return;let i=t.part(e.outcome);return Object.assign(i.runner??=new n(t,e,s),{parts:e,facts:s})}constructor(t,e,s){let[o,i,r]=[e.graph,e.edges,e.outcome].map(a=>t.part(a));wt(i),Object.assign(this,{stage:t,nodes:et.of(o),edges:i,outcome:r,traces:new Map}),e.parameters&&(this.network=new Lt(s.network,t.part(e.parameters),t.part(e.features)))}get ownK(){return this.facts.k??1/0}get isAsTrained(){return this.facts.k===this.facts.trainedK&&!Object.values(this.facts.edited).some(
t=>t.length??t)}get base(){return this.network&&this.trace(new $t([]),this.ownK)}trace(t,e){if(this.network)return this.kept(`${t.change} ${e}`,()=>new Ts(this,t,e));let s=this.facts.cutsToK&&(this.facts.wasTrainedHere?e!==this.ownK:e<this.ownK);return this.kept(String(s&&e),()=>new In(this,s?e:void 0))}*once(t,e){let s=new Ts(this,t,e);return yield*s.isReady?[void 0]:s.complete(),s}kept(t,e){let s=this.traces.get(t)??Object.assign(e(),{key:`${this.parts.outcome} ${t}`});return this.traces.delete(
t),this.traces.set(t,s),this.traces.size>fc&&this.traces.delete(this.traces.keys().next().value),s}name({k:t,edges:e,nodes:s,pass:o,droppedHeads:i}){let{name:r,trainedK:a,edited:c}=this.facts,h=[r],l=t??this.ownK;this.facts.hasScores&&l!==(a??1/0)&&h.push(`K=${l<1/0?l:"all"} after training`);let d=(u,g)=>this.network.direction!=="both"||u<=g,f=u=>u.source.filter((g,$)=>u.added[$]===An&&d(g,u.target[$])).length,p=[[c.cut_links+(e.cut?.filter(({source:u,target:g})=>d(u,g)).length??0),u=>`${R(u,"li\
nk")} cut`],[c.added_links+(e===this.edges?0:f(e)-f(this.edges)),u=>`${R(u,"link")} added`],[c.changed_nodes+(o?this.changedNodes(o,s):0),u=>`features of ${R(u,"node")} changed`],[c.added_nodes+ +(s!==this.nodes),u=>`${R(u,"node")} added`],[i.size,u=>`${R(u,"head")} off`]];return h.push(...p.filter(([u])=>u).map(([u,g])=>g(u))),h.join(", ")}changedNodes({rows:t},e){return[...t].filter(([s,{columns:o}])=>!e.isNew(s)&&String(o)!==String(this.network.row(s).columns)).length}};var[Fe,Pn,uc]=[12,4,40];function pi(n){let t=Math.ceil(n/2);return Array.from({length:n},(e,s)=>{let[o,i,r]=s<t?[1,s,t]:[-1,n-1-s,n-t],a=(2*i+1)/r-1;return[o*Math.sqrt(1-.6*a**2),a]})}var Wt=class n{constructor(t,e,s,o){let{nodes:i,edges:r}=t;Object.assign(this,{trace:t,nodes:i,node:e,layer:s,head:o,attention:t.attention(s,e)});let a=Array.from({length:r.offsets[e+1]-r.offsets[e]},(c,h)=>r.offsets[e]+h);this.all=a.filter(c=>this.attention.present?.[c]??!0).map(c=>({row:c,source:r.source[c],isLoop:r.
source[c]===e,origin:r.added[c],..._t(this.attention,c,o)})).sort((c,h)=>h.weight-c.weight||c.source-h.source),this.kept=this.all.filter(c=>c.isKept),this.cut=(r.cut??[]).filter(({target:c})=>c===e).map(({source:c})=>({source:c,isLoop:c===e,weight:0,isCut:!0})),this.uniform=1/this.all.length,this.total=this.all.reduce((c,h)=>c+h.weight,0)}get root(){return this.trace.rootShares(this.layer,this.node)?.[this.head==="mean"?0:this.head]??null}get headsOff(){let{trace:t,layer:e,head:s}=this,o=s==="me\
an"?Array.from({length:this.attention.heads},(r,a)=>a+1):[s],i=o.filter(r=>t.droppedHeads.has(`${e},${r}`));return i.length===o.length?"all":i.length?"some":""}get isOff(){return this.headsOff==="all"}get notKept(){return this.isOff?"off":"dropped"}from(t){return[...this.all,...this.cut].find(e=>this.nodes.ids[e.source]===t)}chosen(t){return this.from(t)??this.all.find(e=>!e.isLoop)??this.all[0]}inStillOrder(t){let{labels:e}=this.nodes,s=o=>e[o.source]!==e[this.node];return t.toSorted((o,i)=>i.isLoop-
o.isLoop||s(o)-s(i)||e[o.source]-e[i.source]||o.source-i.source)}describe(t,e){let s=c=>!!(c===e||c.isCut),o=[...this.all,...this.cut].filter(c=>!c.isLoop).sort((c,h)=>s(h)-s(c)),i=o.slice(Fe).filter(c=>!c.isCut).sort((c,h)=>c.source-h.source),r=[...this.all,...this.cut].find(c=>c.isLoop),a=1+Math.floor(i.length/uc);return{target:this.nodes.tag(this.node),loop:r?this.arrow(r,1):null,arrows:this.inStillOrder(o.slice(0,Fe)).map(c=>this.arrow(c,t)),fringe:{count:i.length,kept:i.filter(c=>c.isKept).
length,weight:i.reduce((c,h)=>c+h.weight,0),colours:i.filter((c,h)=>h%a===0).map(c=>this.nodes.colour(c.source))},uniform:this.all.length&&this.attention.scores?this.uniform:null,total:this.total,root:this.root,heads_off:this.headsOff}}arrow({source:t,weight:e,isKept:s,isCut:o,origin:i},r){return{source:this.nodes.tag(t),weight:e,status:o?"absent":s?"kept":"dropped",origin:i?i===ot?"false":"added":"",relation:this.nodes.relation(t,this.node),further:r===2&&!o&&this.trace.edges.isComplete[t]?this.
secondHop(t):[]}}secondHop(t){let e=new n(this.trace,t,this.layer,this.head);return e.all.filter(o=>!o.isLoop&&o.source!==this.node).slice(0,Pn).sort((o,i)=>o.source-i.source).map(o=>e.arrow(o,1))}};function j(n,t,e={}){return Ct(t.appendChild(document.createElementNS("http://www.w3.org/2000/svg",n)),e)}function Ct(n,t){for(let[e,s]of Object.entries(t))n.setAttribute(e,typeof s=="number"?s.toFixed(1):s);return n}function Ls({line:n,head:t},[e,s],o,[i,r],a,c){let h=Math.hypot(i-e,r-s)||1,[l,d]=[(i-e)/h,(r-s)/h],f=w=>[i-l*w,r-d*w],p=Math.min(6+1.1*c,h/3),[u,g,$]=[f(a+2),f(a+2+p),3+.75*c];Ct(n,{x1:e+l*o,y1:s+d*o,x2:g[0]+l,y2:g[1]+d,"stroke-width":c});let y=[u,[g[0]-d*$,g[1]+l*$],[g[0]+d*$,g[1]-
l*$]];t.setAttribute("points",y.map(w=>w.map(_=>_.toFixed(1))).join(" "))}function Rn(n,{x:t,y:e,radius:s},o){let[i,r]=[Math.cos(.3),Math.sin(.3)],[a,c]=[.5*s+.6*o,6+1.1*o],h=e-.9*s-2-c*i,[l,d]=[t-a*i,t+a*i];n.loop.setAttribute("d",`M${t-.2*s} ${e-.6*s}L${l} ${h}A${a} ${a} 0 1 1 ${d} ${h}`),Ct(n.loop,{"stroke-width":o});let f=p=>[d-p*r,h+p*i];return Ls(n,f(-3*c),0,f(c-1),-2,o),Ct(n.line,{x1:t,y1:e,x2:t,y2:e}),e-h+a*(1+r)+o/2}var mc=5,Ns=class{constructor(t,e,{wheel:s,onLink:o}){Object.assign(this,{picture:t,onLink:o,fingers:new Map});let i=(r,a,c)=>t.frame.addEventListener(r,a,{signal:e,...c});i("pointerdown",r=>this.press(r)),i("pointermove",r=>this.drag(r)),i("pointerup",r=>this.release(r)),i("pointercancel",r=>this.release(r)),i("click",r=>this.hasDragged&&r.stopPropagation(),{capture:!0}),i("dblclick",r=>{r.target.closest("[data-go]")||(this.reset(),t.update(!0))}),i("wheel",r=>{!s&&!r.ctrlKey||(r.preventDefault(),
this.zoom(Math.exp(-r.deltaY*(r.deltaMode?.05:.002)),this.pointOf(r)))},{passive:!1}),this.reset()}reset(){Object.assign(this,{offsets:new Map,x:0,y:0,scale:1}),this.apply()}offsetOf(t){return this.offsets.get(t)??[0,0]}apply(){let{x:t,y:e,scale:s}=this;this.picture.world.style.transform=t||e||s!==1?`translate(${t}px, ${e}px) scale(${s})`:""}pointOf({clientX:t,clientY:e}){let{left:s,top:o}=this.picture.frame.getBoundingClientRect();return[t-s,e-o]}inWorld([t,e]){return[(t-this.x)/this.scale,(e-this.
y)/this.scale]}zoom(t,[e,s]){let[o,i]=this.inWorld([e,s]);this.scale=Math.min(Math.max(this.scale*t,.6),5),[this.x,this.y]=[e-o*this.scale,s-i*this.scale],this.apply()}press(t){t.button===0&&(this.fingers.set(t.pointerId,this.pointOf(t)),this.hasDragged=this.fingers.size>1,this.held={node:t.target.closest(".node")?.dataset.id,far:this.onLink&&t.target.closest(".far")?.dataset.far,from:this.inWorld(this.pointOf(t))})}drag(t){let[e,s]=[this.fingers.get(t.pointerId),this.pointOf(t)];if(!e)return;let[
o,i]=[s[0]-e[0],s[1]-e[1]];if(this.hasDragged||=Math.hypot(o,i)>mc,!this.hasDragged)return;this.picture.frame.setPointerCapture(t.pointerId);let r=[...this.fingers.values()].find(l=>l!==e);this.fingers.set(t.pointerId,s);let{node:a,far:c,from:h}=this.held;if(r){let l=([d,f])=>Math.hypot(d-r[0],f-r[1])+1;this.zoom(l(s)/l(e),r)}else if(c){let[l,d]=this.inWorld(s);this.thread?.remove(),this.thread=j("line",this.picture.svg,{class:"thread",x1:h[0],y1:h[1],x2:l,y2:d})}else if(a){let[l,d]=this.offsetOf(
a);this.offsets.set(a,[l+o/this.scale,d+i/this.scale]),this.picture.update(!1)}else[this.x,this.y]=[this.x+o,this.y+i],this.apply()}release(t){if(this.fingers.delete(t.pointerId),!this.thread)return;this.thread.remove(),this.thread=null;let[e,s]=this.inWorld(this.pointOf(t)),o=this.picture.items.get(this.picture.description.target.id).now;Math.hypot(e-o.x,s-o.y)<2*o.radius&&this.onLink(this.held.far)}};var fi=450,gc=27,$c=1.9,ui=.6,wc=.5,yc=.005;function He(n,t,e){Object.assign(n.style,{left:`${t.toFixed(1)}px`,top:`${e.toFixed(1)}px`})}var Cs=class{constructor(t,e,s={}){this.root=t,this.frame=O("div",this.root,{className:"frame",role:"img"}),this.world=O("div",this.frame,{className:"world"}),this.svg=j("svg",this.world),[this.fringe,this.edges,this.discs]=["fringe","edges","discs"].map(i=>j("g",this.svg,{class:i}));let o=j("g",this.edges,{class:"root-path"});this.bypass={group:o,loop:j("path",
o,{class:"shaft"}),line:j("line",o),head:j("polygon",o),label:O("div",this.world,{className:"root-label"})},this.fringeLabel=O("button",this.world,{className:"fringe-label",tabIndex:-1}),this.fringeLabel.dataset.go="list=true&all=true&map=",this.key=O("div",this.root,{className:"key"}),Object.assign(this,{items:new Map,slots:[],gestures:new Ns(this,e,s)}),at(this.frame,e,()=>this.measure()&&this.width&&this.description&&this.update(!1)),e.addEventListener("abort",()=>cancelAnimationFrame(this.moving))}measure(){
let t=[this.width,this.height,this.em].join();return[this.width,this.height]=[this.frame.offsetWidth,this.frame.offsetHeight],this.em=parseFloat(getComputedStyle(this.frame).fontSize),t!==[this.width,this.height,this.em].join()}show(t,e={}){let s=t.target.id===this.description?.target.id,o=!this.description;if(s||this.gestures.reset(),Object.assign(this,{description:t,look:e,slots:this.slotsFor(t,s)}),this.width||this.measure(),!this.width)return;this.update(!o||!!e.enterFrom);let i=[t.target,...t.
arrows.map(({source:r})=>r)].map(({id:r})=>this.items.get(r));this.world.append(...i.flatMap(({title:r,label:a})=>[r,a])),this.discs.append(...i.map(({node:r})=>r))}slotsFor({arrows:t},e){let s=t.map(({source:i})=>i.id);if(!e||s.length<Fe||this.slots.length<Fe)return s;let o=s.filter(i=>!this.slots.includes(i));return this.slots.map(i=>s.includes(i)?i:o.shift())}geometry(){let{em:t,description:e}=this,[s,o]=[this.width,this.height].map(u=>Math.max(u,8*t)),i=s>=gc*t,r=e.fringe.count?1.7*t:0,a=Math.
max(Math.ceil(e.arrows.length/2),1),c=e.arrows.some(u=>u.further.length)?Math.min(3.4*t,.1*s):0,h=i?Math.min(.23*s,17*t):.2*t,l=Math.min((i?.95:.8)*t,(o-r)/a/2.3),d=s/2-h-l-c,f=Math.min((o-r)/2-2,Math.max(1.6*d,1.9*a*t)),p=Math.floor(2*f/a/(1.12*t));return{hasTitles:i,radius:l,further:c,reachX:d,reachY:f,lines:p,rowHeight:2*f/a,x:s/2,y:(o-r)/2,core:Math.min(1.5*t,.22*d)}}update(t){let{description:e,look:s,items:o}=this,i=this.shape=this.geometry(),r=pi(this.slots.length),a=new Set(o.keys()),c=(h,l,d)=>{
let[f,p]=d<0?[0,0]:r[d],[u,g]=this.gestures.offsetOf(h.id),$={x:i.x+f*i.reachX+u,y:i.y+p*i.reachY+g,radius:d<0?i.core:i.radius,width:this.widthOf(l)},y=s.enterFrom?.(h.id)??(o.has(h.id)?null:o.get(e.target.id)?.start),w=o.get(h.id)??this.build(h.id,$);Object.assign(w,{goal:$,arrow:l,slot:d,side:Math.sign(f),start:y?{...w.now,...y,radius:3,width:1}:w.now}),this.dress(w,h),a.delete(h.id)};c(e.target,e.loop,-1);for(let h of e.arrows)c(h.source,h,this.slots.indexOf(h.source.id));for(let h of a){for(let l of[
"edge","node","title","label"])o.get(h)[l].remove();o.delete(h)}this.frame.ariaLabel=`The neighbourhood of ${e.target.name}. The list has the same numbers.`,this.root.classList.toggle("numbered",!i.hasTitles),this.root.classList.toggle("masked",!!s.isHidden),this.writeFringe(),this.listTitles(),this.move(t)}get notKept(){return this.description.heads_off==="all"?"off":"dropped"}widthOf(t){if(this.look.isHidden)return 2;let e=$c*this.em*(this.shape.hasTitles?1:.6);return t?.status==="kept"?1.2+Math.
min(t.weight,1.5)*e:1.2}build(t,e){let[s,o]=[j("g",this.edges),j("g",this.discs)],i={id:t,now:e,edge:s,node:o,further:j("g",s),loop:j("path",s,{class:"shaft"}),reach:j("line",s,{class:"reach"}),line:j("line",s,{class:"shaft"}),head:j("polygon",s),disc:j("circle",o),letter:j("text",o,{dy:"0.35em"}),tip:j("title",o),title:O("div",this.world),label:O("div",this.world)};for(let r of[s,o,i.title,i.label])r.dataset.id=t;return this.items.set(t,i),i}dress(t,e){let{arrow:s,slot:o,side:i}=t,{hasTitles:r,
lines:a}=this.shape,{chosen:c,isHidden:h}=this.look,[l,d]=[o<0,!!s&&e.id===c&&!h],f=h&&s?.status==="dropped"?"kept":s?.status??"none",p=`${f} ${l?"target":"source"} ${d?"chosen":""}`;t.edge.setAttribute("class",`arrow ${p}`),t.node.setAttribute("class",`node ${p}`),t.disc.style.fill=e.colour,t.letter.textContent=l?"i":r?d?"j":"":o+1,t.tip.textContent=`${e.name} (${e.label})`,t.node.dataset.go=I(l?{source:e.id}:{node:e.id,source:""});for(let u of[t.edge,t.title,t.label])u.dataset.go=`${I({source:e.
id})}&${this.look.opens??""}`;t.title.className=`name ${p} ${i<0?"left":"right"}`,t.title.hidden=l||!r,t.title.hidden||this.writeTitle(t.title,s,a),t.label.className=`pill ${p}`,t.label.hidden=!s,s&&this.writeLabel(t.label,s,f,d),t.further.replaceChildren(),t.far=(l?[]:s.further).map(u=>this.buildFar(t,u))}writeTitle(t,{source:e,origin:s,relation:o},i){t.replaceChildren();let r=s?i>1:i>2&&!!o,a=O("div",t,{className:"text",title:e.name});a.style.setProperty("-webkit-line-clamp",Math.max(Math.min(
i-r,3),1));let c=r?O("div",t,{className:"note"}):a;s?O("b",c,{className:s,textContent:s==="false"?"\u2715 false ":"+ added "}):r&&c.append(o),a.append(e.name)}writeLabel(t,{source:e,weight:s},o,i){let{isHidden:r,before:a,cut:c}=this.look;t.replaceChildren();let h=o==="kept"?r?"?":E(s):o==="absent"&&c?"cut":"";O("span",t,{className:"weight",textContent:h});let l=a&&o==="kept"&&!r?s-(a.get(e.id)??0):0;if(this.shape.hasTitles&&Math.abs(l)>=yc&&O("small",t,{className:"change",textContent:gt(l,2)}),!c||
!(i||o==="absent"))return;let[d,f]=o==="absent"?["\u21BA","Restore this edge"]:["\u2702","Cut this edge"];O("button",t,{className:"scissors unsaved",textContent:d,title:f,ariaLabel:f}).dataset.go=c(e.id)}buildFar(t,{source:e,weight:s,status:o}){let i=j("g",t.further,{class:`arrow far ${o}`}),r={line:j("line",i,{class:"shaft"}),head:j("polygon",i),disc:j("circle",i),weight:s};return r.disc.style.fill=e.colour,j("title",i).textContent=`${e.name}: ${o==="kept"?E(s):this.notKept}`,Object.assign(i.dataset,
{go:I({node:t.id,source:e.id}),far:e.id}),r}writeFringe(){let{count:t,kept:e,weight:s,colours:o}=this.description.fringe,{x:i,y:r,reachX:a,reachY:c,core:h}=this.shape;this.fringe.replaceChildren(),o.forEach((d,f)=>{let p=o.length>1?2*f/(o.length-1)-1:0,u=[i+.2*a*p,r+c*(.97-.05*(f%3))];j("line",this.fringe,{x1:i+.3*h*p,y1:r+h,x2:u[0],y2:u[1],class:e||this.look.isHidden?"":"dropped"}),j("circle",this.fringe,{cx:u[0],cy:u[1],r:2.5}).style.fill=d});let l=e?`together ${E(s)}`:`all ${this.notKept}`;Object.
assign(this.fringeLabel,{hidden:!t,textContent:`${t.toLocaleString("en-US")} more${this.look.isHidden?"":`, ${l}`}`}),He(this.fringeLabel,i,r+c+.85*this.em)}listTitles(){let t=this.look.key??this.key;if(this.key.hidden=!0,!!t){t.replaceChildren(),t.hidden=this.shape.hasTitles;for(let[e,s]of t.hidden?[]:this.slots.entries()){let{arrow:o}=this.items.get(s),i=O("button",t,{className:s===this.look.chosen?"chosen":"",title:o.source.name});i.dataset.go=I({source:s}),O("b",i,{textContent:e+1}).style.background=
o.source.colour,o.origin==="false"&&O("span",i,{className:"false",textContent:"\u2715 false "}),i.append(o.source.name)}}}leave(t){for(let e of this.items.values())Object.assign(e,{start:e.now,goal:{...e.now,...t(e.id),radius:3,width:1}});this.shape&&this.move(!0)}move(t){cancelAnimationFrame(this.moving);let e=[...this.items.values()],s=e.some(({start:a,goal:c})=>Math.hypot(a.x-c.x,a.y-c.y)>1),o=!t||St()?0:s?fi:fi/2,i=performance.now(),r=()=>{let a=o?Math.min((performance.now()-i)/o,1):1,c=1-(1-
a)**3;for(let h of e)h.now=Object.fromEntries(Object.entries(h.goal).map(([l,d])=>[l,h.start[l]+(d-h.start[l])*c]));for(let h of e)this.lay(h);this.root.dataset.still=a===1,a<1&&(this.moving=requestAnimationFrame(r))};r()}lay(t){let{x:e,y:s,radius:o,width:i}=t.now,r=this.items.get(this.description.target.id).now;if(Ct(t.disc,{cx:e,cy:s,r:o}),Ct(t.letter,{x:e,y:s}),t.slot<0)return this.layLoops(t);t.loop.removeAttribute("d"),Ls(t,[e,s],o,[r.x,r.y],r.radius,i),Ct(t.reach,{x1:e,y1:s,x2:r.x,y2:r.y}),
He(t.label,r.x+(e-r.x)*ui,r.y+(s-r.y)*ui);let{further:a,rowHeight:c}=this.shape,h=o+a+.4*this.em;He(t.title,e+t.side*h,s),t.title.style.width=`${Math.max((t.side<0?t.goal.x:this.width-t.goal.x)-h-4,5*this.em)}px`,t.far.forEach((l,d)=>{let f=[e+t.side*(o+a-5),s+(d-(t.far.length-1)/2)*Math.min(c/4.4,this.em)];Ct(l.disc,{cx:f[0],cy:f[1],r:Math.min(c/10,5.5)}),Ls(l,f,3,[e,s],o,.8+5*Math.min(this.look.isHidden?0:l.weight,1))})}layLoops(t){let{x:e,y:s,width:o}=t.now,[{bypass:i,em:r},{root:a}]=[this,this.
description];if(Ct(t.reach,{x1:e,y1:s,x2:e,y2:s}),He(t.label,e,Math.max(s-Rn(t,t.now,o)-.85*r,.8*r)),i.label.hidden=a===null,i.group.style.display=a===null?"none":"",a===null)return;i.group.setAttribute("transform",`matrix(1 0 0 -1 0 ${2*s})`),i.label.textContent=`root ${this.look.isHidden?"?":B(a,0)}`;let c=Rn(i,t.now,this.widthOf({status:"kept",weight:wc*a}));He(i.label,e,Math.min(s+c+.85*r,this.height-.8*r))}};function It({version:n,draw:t,wheel:e,onLink:s}){let o=H(s);o.current=s;let i={wheel:e,onLink:s&&(c=>o.current?.(c))},{root:r,drawing:a}=dt((c,h)=>new Cs(c,h,i));return K(()=>{t(a.current)},[n]),m`<div class="picture" ref=${r} />`}function Is(n,t=n.node){return t===n.node?n.neighbourhood.describe(n.hops,n.chosen):n.neighbourhoodOf(t).describe(n.hops)}function Ps(n){let{nodes:t,chosen:e,isHidden:s,facts:o}=n,i=a=>n.toggleLink(t.places.get(a)),r=o.canEditLinks&&!n.edits.isFull;return{chosen:e&&t.ids[e.
source],isHidden:s,before:n.before?.weights,cut:r&&i}}function Xt({descriptions:n,isHidden:t,note:e,dropped:s="dropped by top-K"}){let o=({arrows:p,loop:u})=>u?[u,...p]:p,i=n.flatMap(o),r=[...n.map(({target:p})=>p),...i.map(({source:p})=>p)],a=new Map(r.map(({label:p,colour:u})=>[p,u])),c=[...new Set(n.map(({uniform:p})=>p).filter(Boolean))],h=n.filter(p=>o(p).some(({status:u})=>u==="dropped")).map(({heads_off:p})=>p==="all"?"its head is switched off":s),l=c.length===1?` (uniform: ${E(c[0])})`:"",
d={edge:c.length?`attention weight \u03B1${l}`:"weight",dashed:[...new Set(h)].join(", or "),root:n.some(({root:p})=>p!==null)&&"root path (a root weight or a residual): its share of the output"},f=i.some(({further:p})=>p.length);return m`
    <p class="legend">
      ${[...a].map(([p,u])=>m`<span><${X} colour=${u} />${p}</span>`)}
      ${Object.entries(t?{}:d).map(([p,u])=>u&&m`<span><i class=${p} />${u}</span>`)}
      ${f&&m`<span>Small discs: each one's ${Pn} strongest sources, at most</span>`}
      ${e&&m`<span class="faint">${e}</span>`}
    </p>`}var _c=6,We=class n{constructor(t,e,s,o){this.settings=t,this.shape=t.layers[e-1],this.scoring=jt(t.scoring),this.node=s,this.given=o}static fromPass({pass:t,network:e,edges:s},o,i){let{z:r,zTarget:a,root:c,heads:h,channels:l,width:d}=t.attention(o,i),{w:f,w_target:p,w_root:u,...g}=e.parameters[o-1],$=(w,_,b=h*l)=>w.subarray(_*b,(_+1)*b),{names:y}=e.features;return new n(e,o,i,{...t.surroundings(o,i),z:w=>$(r,w),zTarget:$(a,i),sums:U(h).flatMap(w=>t.aggregated(o,i,w)),root:c&&$(c,i,d),parameters:g,
degree:w=>s.offsets[w+1]-s.offsets[w],features:{of:w=>t.features(w),nameOf:w=>y[w]??`feature ${w}`,matrices:{w:f,w_target:p}}})}static fromPart(t,{members:e,z:s,degrees:o,features:i,...r},a){let c=s.length/e.length,h=(l,d)=>l.subarray(...i.offsets.subarray(e.indexOf(d)).slice(0,2));return new n(t,r.layer,a,{...r,z:l=>e.includes(l)?s.subarray(e.indexOf(l)*c).subarray(0,c):void 0,degree:l=>o[e.indexOf(l)],features:i&&{of:l=>({columns:h(i.columns,l),values:h(i.values,l)}),nameOf:l=>i.names[l],matrices:i.
matrices}})}ofHead(t,e){return U(this.shape.channels,(e-1)*this.shape.channels).map(s=>t[s])}ofOutput(t,e){return this.ofHead(t,this.shape.concat?e:1)}edge(t,e){let{zTarget:s,parameters:o}=this.given,i=this.given.z(t);if(i)return Object.fromEntries(Object.entries({...o,z:i,zTarget:s}).map(([r,a])=>[r,this.ofHead(a,e)]))}steps(t){let{sums:e,root:s,parameters:o}=this.given,{heads:i,concat:r}=this.shape,a=[["sum",this.ofHead(e,t)]],c=(l,d)=>a.push([l,this.ofOutput(d,t)]),h=Float32Array.from(r?e:ws(
U(i,1).map(l=>this.ofHead(e,l))));!r&&i>1&&c(`mean of ${i} heads`,h);for(let[l,d]of Object.entries({"+ bias":o.bias,"+ root weight":s}))d&&c(l,h=h.map((f,p)=>f+d[p]));return r&&Ss(this.settings,h,this.given,c),a}split({source:t},e){let{features:s}=this.given,{heads:o,channels:i}=this.shape,[r,a]=[e==="mean"?U(o,1):[e],o*i],c=[new Float64Array(a),new Float64Array(a)];for(let w of r){let _=this.edge(t,w);if(!s||!_||!this.scoring.split)return;this.scoring.split(_).forEach((b,k)=>c[k].set(b,(w-1)*i))}
let{of:h,nameOf:l,matrices:d}=s,f=(w,_,b)=>{let{columns:k,values:N}=h(w);return U(k.length).filter(A=>N[A]).map(A=>[l(k[A]),N[A]*pt(_,k[A]*a,b,0,a)/r.length])},p=f(t,d.w,c[0]),u=f(this.node,d.w_target??d.w,c[1]);t===this.node&&([p,u]=[p.map(([w,_],b)=>[w,_+u[b][1]]),[]]);let $=p.filter(([w])=>w).sort((w,_)=>Math.abs(_[1])-Math.abs(w[1])).slice(0,_c),y=w=>V(w.map(([,_])=>_));return{words:$,rest:y(p)-y($),own:y(u),score:y(p)+y(u)}}};var me=class n{#t;static of(t,e){let s=ue.of(t,e);return s&&new n(t,s,e)}constructor(t,e,{parts:s,facts:o}){let i=(d,f)=>{let p=Number(t.value(d));return p>=1&&p<=f?Math.floor(p):void 0};this.stage=t,this.runner=e,this.parts=s,this.facts=o,this.layer=i("layer",o.heads.length)??1,this.heads=o.heads[this.layer-1];let r=t.value("head")==="mean"&&o.takesMean?"mean":o.usualHead;this.head=this.heads===1?1:i("head",this.heads)??r;let a=t.value("k")==="none"?1/0:i("k",1/0),c=o.hasScores&&(e.network||o.cutsToK);
this.k=c&&a||e.ownK,this.edits=$t.in(t.query),this.trace=e.trace(this.edits,this.k),this.nodes=this.trace.nodes;let h=d=>d.map(f=>this.nodes.places.get(f)).filter(f=>f!==void 0),l=h(t.nodes(o.nodes));this.places=(l.length?l:h(o.nodes)).filter(d=>this.trace.edges.isComplete[d]),this.node=this.places[0],this.hops=i("hops",2)??1,this.showsAll=t.value("all")==="true",this.isHidden=t.value("hide")==="true",this.isEdited=!!e.network&&this.trace!==e.base}get layerPart(){return this.parts.layers?.[this.
layer-1]}get id(){return this.nodes.ids[this.node]}get neighbourhood(){return this.#t??=this.neighbourhoodOf(this.node)}get chosen(){return this.neighbourhood.chosen(this.stage.value("source"))}get words(){return this.edits.wordsOf(this.id,this.nodes.wordsOf(this.node))}get vectors(){let{trace:t,layer:e,node:s,facts:o}=this;if(t.pass)return We.fromPass(t,e,s);let i=this.stage.part(this.parts.vectors);return o.network&&i?.id===this.id&&i.layer===e&&o.network?We.fromPart(o.network,i,s):void 0}get key(){
let{trace:t,places:e,layer:s,head:o,chosen:i,isHidden:r,hops:a}=this;return[t.key,e,s,o,i?.source,r,a,!!this.facts.before].join()}get before(){let{runner:t,node:e,layer:s,head:o}=this;if(!this.isEdited){let{before:r}=this.facts;return r?.node===this.id&&r.layer===s&&r.head===o?{...r,weights:new Map(r.weights)}:void 0}if(this.nodes.isNew(e)||!t.base.isReady)return;let{all:i}=new Wt(t.base,e,s,o);return{weights:new Map(i.map(({source:r,weight:a})=>[this.nodes.ids[r],a])),likeliest:t.base.likeliest(
e)}}get caption(){let{layer:t,head:e,heads:s,k:o,facts:i}=this,r=s===1?"one head":e==="mean"?`mean of ${s} heads`:`head ${e}`,a=o<1/0&&this.neighbourhood.attention.scores,c=`Layer ${t}, ${r}${a?`, K=${o}`:""}${a&&e==="mean"?" in each":""}`;return i.cutsToK&&!this.trace.outcome?`${c}. The model did not run again, so there is no prediction.`:c}neighbourhoodOf(t,e=this.head){return new Wt(this.trace,t,this.layer,e)}name({source:t},e=60){return t===this.node?"itself":`\u201C${rt(this.nodes.label(t),
e)}\u201D`}changeTo(t){return`${t.change}&${I({node:this.places.map(e=>this.nodes.ids[e])})}`}toggleLink(t){let{node:e,nodes:s,facts:o}=this,i={forward:[t,e],reverse:[e,t],both:[t,e].sort((a,c)=>a-c)},r=this.neighbourhood.all.some(a=>a.source===t)?"cut":"add";return this.changeTo(this.edits.plus(r,...i[o.direction].map(a=>s.ids[a])))}addLink(t){let e=this.nodes.places.get(t),s=!this.neighbourhood.all.some(o=>o.source===e);this.facts.canEditLinks&&s&&this.stage.go(`${this.toggleLink(e)}&${I({source:t})}`)}};var mi=as(void 0);function Rs(){return ms(mi)}function Dn(n){lt(n&&!n.isWhole&&n.key,()=>n.complete())}function Pt(n,t){return function({block:s}){let o=W(),i=me.of(o,s),a=i?.places.length&&(!i.layerPart||o.part(i.layerPart))?i.trace:void 0;Dn(a?.isReady?void 0:a);let c=Gt(a?.isReady?i:void 0);c&&o.prefetch([c.layer,c.layer-2].map(p=>c.parts.layers?.[p]));let h=vc(c),l=i&&!i.places.length&&!o.host.hasPython,d=`This page does not hold the edges of that ${i?.nodes.noun}.`;Pe("answer",l?d:c&&t?.(c)),
Pe("caption",c&&bc(c,h));let f=a?.isReady?s:{...s,isStale:!0};return c?m`<${mi.Provider} value=${h}><${n} block=${f} subject=${c} /><//>`:m`<div ...${P(f)} />`}}function vc(n){let t=n?.trace.likeliest(n.node).length?n.trace:void 0,e=lt(n?.isEdited&&t?.key,()=>t.accuracy());return!n||!t?NaN:n.isEdited?e:n.facts.accuracy??NaN}function bc({runner:n,trace:t,facts:e},s){if(Number.isNaN(s))return n.name(t);let o=s===void 0?"\u2026":Ht(s,e.valNodes);return`${n.name(t)} \xB7 validation accuracy ${o}`}var[xc,kc]=[12,200],[Sc,gi]=[4,64],$i=Pt(Mc,Oc);function Oc(n){let{chosen:t,neighbourhood:e}=n;if(!t)return"No edge leads here, so the sum of the messages is zero.";let s=t.isLoop?"Its self-loop":`The edge from ${n.name(t)}`;if(t.isCut)return`${s} is cut.`;if(!e.kept.length)return"This head is switched off, so it sends nothing.";if(!e.attention.scores)return`${s} weighs ${E(t.weight)}, which follows from the two degrees alone.`;let o=`${s} has the attention score ${E(t.score)}`;return t.isKept?`${o}\
, which the softmax turns into the attention weight ${E(t.weight)}.`:`${o}, too little for the top K, so it weighs 0.`}function Mc({block:n,subject:t}){let{stage:e,isHidden:s,vectors:o,nodes:i}=t,r=e.value("list")==="true"&&!s,a=Is(t),c=d=>d.show(a,Ps(t)),h=m`
    <${It} version=${t.key} draw=${c} />
    <${Xt} descriptions=${[a]} isHidden=${s} />`,l=!o&&!e.host.hasPython&&m`
    <p class="faint">This file holds the numbers only for the ${i.noun} and layer that it opens on.</p>`;return m`
    <div ...${P(n)} onPointerOver=${xs}>
      <${yt} subject=${t} />
      <div class="main">${r?l||o&&m`<${Ec} subject=${t} vectors=${o} />`:h}</div>
      <div class="formula">${!r&&l}<${ks} subject=${t} /></div>
    </div>`}function Ac({values:n,scale:t}){let e=n.length<=Sc;return m`
    <span class=${z({strip:!0,written:e})} title=${n.map(s=>E(s,4)).join(" ")}>
      ${n.slice(0,gi).map(s=>m`
        <i class=${s<0?"minus":""} style=${de(s/t)}>${e&&E(s,2)}</i>`)}
      ${n.length>gi&&"\u2026"}
    </span>`}function Ec({subject:n,vectors:t}){let{neighbourhood:e,chosen:s,nodes:o,facts:i,layer:r,showsAll:a}=n,{all:c,total:h,attention:l,notKept:d}=e,f=Number(n.head),p=i.scales?.[r-1]??1,u=c.filter((b,k)=>k<(a?kc:xc)||b===s).flatMap(b=>{let k=t.edge(b.source,f)?.z;return k?{edge:b,z:k,message:k.map(N=>b.weight*N)}:[]}),g=t.steps(f),$=g[0][1].map((b,k)=>b-V(u.map(({message:N})=>N[k]))),y=l.scores?3:2,w=(b,k)=>m`<td class=${b}><${Ac} values=${k} scale=${p} /></td>`,_=({edge:b,z:k,message:N})=>{
let A=I({source:o.ids[b.source]});return m`
      <tr class=${z({dropped:!b.isKept,chosen:b===s})} data-go=${A}>
        <${_s} nodes=${o} edge=${b} change=${A} />
        ${l.scores&&m`<td class="number score">${E(b.score)}</td>`}
        <td class="number weight">${b.isKept?E(b.weight):d}</td>
        ${w("z",k)}${w("message",N)}
      </tr>`};return m`
    <div class="body">
      <table class="sums">
        <thead>
          <tr>
            <th>Attends to</th>
            ${l.scores&&m`<th class="number">Score e</th>`}
            <th class="number">Weight α</th><th>Message z</th><th>α z</th>
          </tr>
        </thead>
        <tbody>
          ${u.map(_)}
          ${u.length<c.length&&m`
            <tr class="faint">
              <td colspan=${y-1}><${D} class="" change="all=true">${c.length-u.length} more, together<//></td>
              <td class="number">${E(h-V(u.map(({edge:b})=>b.weight)))}</td>
              <td />
              ${w("message",$)}
            </tr>`}
        </tbody>
        <tfoot>
          ${g.map(([b,k],N)=>m`
            <tr>
              ${N===0&&m`<td class="number total" colspan=${y}>${E(h)}</td>`}
              <td class="number" colspan=${N?y+1:1}>${b}</td>
              ${w("step",k)}
            </tr>`)}
        </tfoot>
      </table>
    </div>
    <p class="legend">${`${i.destinations?.[r-1]} Colours run from \u2212${p} (teal) to ${p} (violet).`}</p>`}function vt(n){let t=Math.min(window.devicePixelRatio,2),[e,s]=[n.offsetWidth,n.offsetHeight],o={width:Math.round(e*t),height:Math.round(s*t)},i=n.getContext("2d");return!i.reset||n.width!==o.width||n.height!==o.height?Object.assign(n,o):i.reset(),i.scale(t,t),Object.assign(i,{width:e,height:s})}function ge(n){let t=getComputedStyle(n),[e,s,o]=["text","ground","attention"].map(a=>t.getPropertyValue(`--${a}`)),i=t.fontFamily;return{size:parseFloat(t.fontSize)*(n.closest(".presenting")?1:.88),text:e,
ground:s,attention:o,font:i,grey:"#8b909a",added:"#e11d48",negative:"#0d9488"}}var Tc={solid:"",dash:"6 3",dot:"2 3",dashdot:"6 2 2 2",longdash:"10 3"},wi="rgba(128, 128, 140, 0.22)";function yi({block:n}){let t=W(),e=H(null),{root:s,drawing:o}=dt((a,c)=>new Fn(a,t,c,n));K(()=>{o.current.draw(n)});let i=n.traces.length>1?n.traces.filter(({name:a})=>a):[],r=()=>ee(e.current,"chart","svg");return m`
    <div ...${P(n)} ref=${e}>
      <p class="heading">
        <b>${n.title}</b>
        <span class="legend">
          ${i.map(({name:a,line:c,mode:h})=>m`
            <span>
              <svg viewBox="0 0 26 10" stroke=${c.color} stroke-width="2.5" fill="none">
                ${h.includes("lines")?m`<path d="M0 5h26" stroke-dasharray=${Tc[c.dash]} />`:m`<path d="M13 0l5 5-5 5-5-5z" />`}
              </svg>
              ${a}
            </span>`)}
        </span>
        <button class="unsaved save" aria-label="Save this chart as SVG" onClick=${r}>SVG</button>
      </p>
      <div class="plot"><div ref=${s} /></div>
    </div>`}var Fn=class{isSeen=!1;drawn="";plotly;constructor(t,e,s,o){this.root=t,this.stage=e,this.signal=s,this.block=o;let i=a=>{this.isSeen||=a.some(c=>c.isIntersecting),this.draw()},r=new IntersectionObserver(i,{threshold:.15});r.observe(t.closest(".Chart")),at(t,s,()=>this.draw()),s.addEventListener("abort",()=>{r.disconnect(),this.plotly?.purge(t)})}async draw(t=this.block){if(this.block=t,!this.isSeen||(this.plotly??=await this.stage.plotly(),this.signal.aborted))return;let{root:e,stage:s}=this,
{traces:o}=this.block,i=this.layout(),r=JSON.stringify([o,i]);!i.width||r===this.drawn||(this.drawn=r,await this.plotly.react(e,structuredClone(o),structuredClone(i),{displayModeBar:!1}),e.removeAllListeners?.("plotly_click"),e.on?.("plotly_click",({points:[{customdata:a}]})=>a&&s.go(a)),e.closest(".Chart")?.setAttribute("data-drawn",""))}layout(){let{layout:t}=this.block,e=ge(this.root),s=o=>({fixedrange:!0,automargin:!0,gridcolor:wi,zerolinecolor:wi,...o,title:{standoff:4,...o.title,font:{size:e.
size}}});return{...t,width:this.root.offsetWidth,height:this.root.offsetHeight,showlegend:!1,paper_bgcolor:"rgba(0,0,0,0)",plot_bgcolor:"rgba(0,0,0,0)",margin:{l:4,r:12,t:6,b:4},font:{family:e.font,size:e.size,color:e.text},xaxis:s(t.xaxis),yaxis:s(t.yaxis),shapes:[...t.shapes??[],...this.marker(e.text)]}}marker(t){let{traces:e,layout:s,marker:o}=this.block,i=o&&(this.stage.value(o[0])??o[1]);if(!i)return[];let r=s.xaxis.type==="category"?e[0].x.indexOf(i==="none"?"all":i):Number(i);return r<0?[]:
[{type:"line",x0:r,x1:r,yref:"paper",y0:0,y1:1,line:{color:t,width:1.5}}]}};function _i({block:n}){let t=W(),{neighbourhoods:e,headings:s}=n,o={chosen:t.value("source"),isHidden:t.value("hide")==="true"},i=H(null),r=(a,c)=>a.show(e[c],{...o,key:c===0&&i.current});return m`
    <div ...${P(n)}>
      <div class="compared">
        ${e.map((a,c)=>m`
          <section>
            <div class="heading" dangerouslySetInnerHTML=${{__html:s[c]}} />
            <${It} version=${JSON.stringify([a,o])}
              draw=${h=>r(h,c)} />
          </section>`)}
      </div>
      <div class="key" ref=${i} />
      <${Xt} descriptions=${e} isHidden=${o.isHidden} note="Means over the heads" />
    </div>`}function vi({block:n}){let t=W(),e=t.value("hide")==="true"?void 0:t.value("cell"),s=H(null);K(()=>{for(let r of s.current?.querySelectorAll("[data-cell]")??[])r.setAttribute("aria-pressed",String(r.getAttribute("data-cell")===e))});let o=et.of(t.part(n.graph)),i=t.part(n.members).cells.find(r=>r.cell===e);return m`
    <div ...${P(n)} ref=${s}>
      <${Ot} block=${n.matrix} />
      <div class="members">
        ${i?m`<${Lc} nodes=${o} ...${i} />`:m`<p class="faint unsaved">Click a number to list its ${o.noun}s.</p>`}
      </div>
    </div>`}function Lc({nodes:n,cell:t,count:e,ids:s}){let[o,i]=t.split("-").map(a=>n.classes[Number(a)-1]),r=a=>n.places.has(a)?n.label(n.places.get(a)):a;return m`
    <b>${`${R(e,`test ${n.noun}`)} of ${o}, predicted as ${i}`}</b>
    ${s.length<e&&m`<p class="caption">These are the first ${s.length}.</p>`}
    <div class="list">
      ${s.map(a=>m`<${D} class="" change=${I({node:a,source:"",at:""})}>${r(a)}<//>`)}
    </div>`}function Ke(n){return n.map(t=>m`<${Ot} block=${t} />`)}function Hn({block:n}){return m`<div ...${P(n)}>${Ke(n.blocks)}</div>`}function bi({block:n}){let t=n.blocks.map((e,s)=>`minmax(0, ${100*(n.shares[s]??1)}fr)`);return m`<div ...${P(n)} style=${{"--shares":t.join(" ")}}>${Ke(n.blocks)}</div>`}function xi({block:n}){return m`<div ...${P(n)}><h2>${n.title}</h2>${Ke([n.answer,n.body])}</div>`}function ki({block:n}){let{text:t,tone:e}=n;return m`<div ...${P(n)} data-tone=${e} role=${e==="error"?
"alert":null}>${t||null}</div>`}function Si({block:n}){let{parameter:t,texts:e,value:s}=n;return m`<div ...${P(n)}>${e[W().value(t)??s]??e[s]}</div>`}function Oi({block:n}){return m`<div ...${P(n)}>Working it out…</div>`}function Mi({block:n}){let t=H(null);return K(()=>{let e=t.current,s=[...e.querySelectorAll("button")].findIndex(i=>i===document.activeElement);e.innerHTML=n.html,e.querySelectorAll("button")[s]?.focus({preventScroll:!0});let o=n.grows?e.querySelectorAll(":scope > table tr").length:
0;e.style.setProperty("--rows",String(o)),e.classList.toggle("spread",o>0)},[n.html,n.grows]),m`
    <div ...${P(n,{fixed:!n.grows})}>
      <div class="body" ref=${t} />
      <p class="caption">${n.sentence}</p>
    </div>`}function Ai({block:n}){let t=W(),{title:e,ask:s,say:o,remark:i,buttons:r,here:a,usual:c}=n,h=t.differences(a).some(l=>!(l in c)||t.value(l)!==c[l]);return m`
    <div ...${P(n)}>
      <div class="words">
        <p class="ask"><b>${e} </b><span dangerouslySetInnerHTML=${{__html:s}} /></p>
        <p class="say" dangerouslySetInnerHTML=${{__html:o}} />
        <p class="remark">${i}</p>
        <p class="remark" hidden=${!h}>
          ${"You have moved the view since, so its numbers may differ. "}
          <button class="plain" onClick=${()=>t.go(a)}>Go back to the step</button>
        </p>
      </div>
      <${Ot} block=${r} />
    </div>`}var Nc=9,Cc=95;function Wn(n,{parameter:t,options:e,value:s}){return e.find(([o])=>o===n.value(t))?.[0]??s}function Ds({block:n}){let t=W(),{label:e,parameter:s,options:o,help:i}=n,r=Wn(t,n),a=f=>I({[s]:f}),c=o.filter(([f])=>f===r||t.offered(a(f))!==null),h=o.map(([,f])=>f).join("").length,l=m`
    <select aria-label=${e} value=${r} onChange=${f=>t.go(a(f.target.value))}>
      ${c.map(([f,p])=>m`<option value=${f}>${p}</option>`)}
    </select>`,d=m`
    <div class="segments" role="radiogroup" aria-label=${e}>
      ${c.map(([f,p])=>m`
        <button role="radio" value=${f} aria-checked=${f===r} onClick=${()=>t.go(a(f))}>
          ${p}
        </button>`)}
    </div>`;return m`
    <div ...${P(n)} title=${i} hidden=${!!t.host.reachable&&c.length<2}>
      <span class="label">${e}</span>
      ${n.is_menu||o.length>Nc||h>Cc?l:d}
    </div>`}function Kn(n,t){if("on"in t)return n.offered(t.on)!==null;let{changes:e,action:s,is_pressed:o}=t;return s.length?s[0]==="picture"||n.host.hasPython:!e.length||!!o||n.offered(e[0])!==null}function Ei({block:n}){let t=W(),{label:e,help:s,changes:o,action:i,is_pressed:r,is_primary:a}=n,c=!o.length&&!i.length,h=()=>{if(i.length)return t.act(i);let l=o.findIndex(d=>t.holds(d));t.go(o[(l+1)%o.length])};return m`
    <div ...${P(n)} hidden=${!Kn(t,n)}>
      <button class=${a?"primary":""} title=${s} disabled=${c} aria-pressed=${r} onClick=${h}>
        ${e}${c&&n.isInMenu&&m`<small>${s}</small>`}
      </button>
    </div>`}function Ti({block:n}){let t=W(),{label:e,help:s,on:o,off:i}=n;return m`
    <div ...${P(n)} hidden=${!Kn(t,n)}>
      <button title=${s} aria-pressed=${t.holds(o)} onClick=${()=>t.go(t.holds(o)?i:o)}>${e}</button>
    </div>`}function Li({block:n}){let t=W(),[e,s]=tt(!1),o=H(null);return K(()=>{let i=new AbortController,{signal:r}=i,a=c=>o.current?.contains(c);return addEventListener("pointerdown",({target:c})=>a(c)||s(!1),{signal:r}),addEventListener("keydown",({key:c})=>c==="Escape"&&s(!1),{signal:r}),()=>i.abort()},[]),m`
    <div ...${P(n)} ref=${o} hidden=${!n.buttons.some(i=>Kn(t,i))}>
      <button class="opener" aria-expanded=${e} onClick=${()=>s(!e)}>${n.label}</button>
      <div class="popup" hidden=${!e} onClick=${()=>s(!1)}>
        ${Ke(n.buttons.map(i=>({...i,isInMenu:!0})))}
      </div>
    </div>`}function Ni({block:n}){let t=W();return m`
    <div ...${P(n)} role="navigation" aria-label=${n.label}>
      ${n.links.map(({title:e,change:s,is_current:o,lacks:i})=>m`
        <a href=${t.href(t.offered(s)??"")} data-go=${s} title=${i}
          class=${i?"lacking":""} aria-current=${o?"page":null}>${e}</a>`)}
    </div>`}function Ci({block:n}){let t=W(),{label:e,progress:s,duration:o,failure:i,stop_help:r}=n,[a,c]=s??[0,o];return m`
    <div ...${P(n)} hidden=${!t.host.hasPython}>
      ${i&&m`<p class="wrong">${i}</p>`}
      <button class=${s?"":"primary"} title=${s?r:""}
        onClick=${()=>t.act([s?"withdraw":"order",e])}>${s?"Stop":e}</button>
      <progress role="progressbar" value=${a} hidden=${!s} />
      <span>${c}</span>
    </div>`}var[$e,ne,Be,Bn]=[0,1,2,3],Ic=120,Ii=12,Fs=60,Hs=class{constructor(t,e,s,o,i,r){Object.assign(this,{outline:t,paint:e,theme:s,width:i,height:r,camera:{...o}});let a=t.ids.length<Fs,[c,h]=[i/2-(a?44:8),r/2-(a?30:8)],l=Math.max(Math.min(c,h),1);this.scaleY=l*o.zoom,this.scaleX=this.scaleY,this.radius=Math.min(Math.max(t.radius*l*o.zoom**.75,1),a?17:11),this.x=new Float32Array(t.ids.length),this.y=new Float32Array(t.ids.length),this.inView=[];for(let d=0;d<this.x.length;d++)[this.x[d],this.y[d]]=this.
onScreen(t.xy[2*d],t.xy[2*d+1]),this.sees(this.x[d],this.y[d],-20)&&this.inView.push(d)}onScreen(t,e){let{camera:s}=this;return[this.width/2+(t-s.x)*this.scaleX,this.height/2-(e-s.y)*this.scaleY]}sees(t,e,s=0){return t>=s&&e>=s&&t<=this.width-s&&e<=this.height-s}radiusOf(t){return this.paint.large?.[t]?this.radius*1.5:this.radius}has(t){return this.paint.kind?.[t]!==Bn}edgesInto(t){let{offsets:e}=this.outline,{value:s,kind:o}=this.paint,i=Array.from({length:e[t+1]-e[t]},(r,a)=>e[t]+a).filter(r=>this.
has(r));return!s||i.length<=Ii?i:i.filter(r=>o[r]!==ne).sort((r,a)=>Math.abs(s[a])-Math.abs(s[r])).slice(0,Ii)}nodeAt(t,e){let[s,o]=[-1,Math.max(this.radius+3,8)];for(let i of this.inView){let r=Math.hypot(this.x[i]-t,this.y[i]-e);r<o&&([s,o]=[i,r])}return s}edgeAt(t,e,s){let[o,i]=[-1,9];for(let r of s)if(this.has(r))for(let a=.1;a<.9;a+=.02){let[c,h]=this.along(r,a),l=Math.hypot(c-t,h-e);l<i&&([o,i]=[r,l])}return o}drawEdges(t){let{source:e,target:s}=this.outline,o=new Uint8Array(this.x.length);
for(let a of this.inView)o[a]=1;let i=this.paint.value&&this.inView.length>Ic;if(i&&this.paint.links)return this.drawKept(t);let r=[];for(let a of i?this.paint.strong:e.keys())(o[e[a]]||o[s[a]])&&this.has(a)&&r.push(a);if(!this.paint.value)this.drawLinks(t,r);else if(i)this.drawHalves(t,r);else for(let a of r)this.drawArrow(t,a,o[e[a]]&&o[s[a]]?1:.25)}drawLinks(t,e){let{source:s,target:o,added:i}=this.outline,r=new Set;t.lineWidth=1,t.globalAlpha=Math.min(.7,this.height*.03/Math.sqrt(e.length));
for(let a of e){let c=Math.min(s[a],o[a])*this.x.length+Math.max(s[a],o[a]);this.isHidden(a)||r.has(c)||(r.add(c),this.line(t,a,0,i[a]?this.theme.added:this.theme.grey,i[a]?Math.min(.1*this.camera.zoom,1):1))}t.globalAlpha=1}drawKept(t){let{source:e,target:s}=this.outline,o=Math.min(.6,45/Math.sqrt(e.length));for(let[i,r,a]of[[$e,this.theme.grey,o],[Be,this.theme.attention,1.3*o]]){Object.assign(t,{strokeStyle:r,globalAlpha:a,lineWidth:1});for(let c=0;c<e.length;c+=256){t.beginPath();for(let h=c;h<
Math.min(c+256,e.length);h++)this.paint.links[h]!==i||this.isHidden(h)||(t.moveTo(this.x[e[h]],this.y[e[h]]),t.lineTo(this.x[s[h]],this.y[s[h]]));t.stroke()}}t.globalAlpha=1,this.ink=null}drawHalves(t,e){let{value:s,tone:o}=this.paint,{source:i,target:r}=this.outline;for(let a of e){if(this.isHidden(a))continue;let c=Math.hypot(this.x[i[a]]-this.x[r[a]],this.y[i[a]]-this.y[r[a]]);t.globalAlpha=.1+.8*o[a]/255,this.line(t,a,Math.max(1-.14*this.scaleY/c,0),this.colourOf(a),.6+Math.abs(s[a])*Math.min(
2*this.radius,6))}t.globalAlpha=1}isHidden(t){let[e,s]=[this.outline.source[t],this.outline.target[t]];return(this.x[e]-this.x[s])**2+(this.y[e]-this.y[s])**2<(2*this.radius+1.5)**2}line(t,e,s,o,i){let[r,a]=[this.outline.source[e],this.outline.target[e]];this.ink!==o&&(t.strokeStyle=this.ink=o),t.lineWidth=i,t.beginPath(),t.moveTo(this.x[r]+(this.x[a]-this.x[r])*s,this.y[r]+(this.y[a]-this.y[r])*s),t.lineTo(this.x[a],this.y[a]),t.stroke()}colourOf(t){let{theme:e,paint:s}=this;return s.kind?[e.attention,
e.grey,e.negative][s.kind[t]]:e.text}along(t,e){let[s,o]=[this.outline.source[t],this.outline.target[t]],[i,r,a]=[this.x[o],this.y[o],this.radiusOf(o)];if(s===o){let[g,$]=[a*.8+3,Math.PI*(.72+1.56*e)];return[i+g*Math.cos($),r-a-g*.7+g*Math.sin($)]}let[c,h]=[i-this.x[s],r-this.y[s]],l=Math.hypot(c,h)||1,[d,f]=[this.radiusOf(s)/l,1-(a+3)/l],p=d+Math.max(f-d,0)*e,u=.16*p*(1-p);return[this.x[s]+c*p+h*u,this.y[s]+h*p-c*u]}drawArrow(t,e,s){let{value:o,tone:i,kind:r}=this.paint,a=r?.[e]===ne,c=Math.min(
3+this.radius*1.1,15)*s,h=o&&!a?.7+Math.min(Math.abs(o[e]),1.5)*c:1.2;t.globalAlpha=s*(i&&!a?.3+.7*i[e]/255:.55),t.strokeStyle=t.fillStyle=this.colourOf(e),t.lineWidth=h,t.setLineDash(a?[4,4]:[]),this.ink=null;let l=this.along(e,1),d=a?Math.min(this.radius,5):Math.min(this.radius+1,6)+h*1.2,f=[];for(let y=0;y<=24;y++){let w=this.along(e,y/24);if(y>8&&Math.hypot(w[0]-l[0],w[1]-l[1])<d)break;f.push(w)}let p=f.at(-1),u=Math.hypot(p[0]-l[0],p[1]-l[1])||1,[g,$]=[(p[0]-l[0])/u*d,(p[1]-l[1])/u*d];t.beginPath();
for(let y of f)t.lineTo(...y);t.lineTo(l[0]+g,l[1]+$),t.stroke(),t.beginPath(),t.moveTo(...l);for(let y of[-.62,.62])t.lineTo(l[0]+g+y*$,l[1]+$-y*g);t.fill(),t.setLineDash([]),this.outline.added[e]&&this.drawCross(t,...this.along(e,.18)),t.globalAlpha=1}drawCross(t,e,s){let o=Math.min(this.radius*.5+1,5);Object.assign(t,{strokeStyle:this.theme.added,lineWidth:2,globalAlpha:1}),t.beginPath();for(let i of[-o,o])t.moveTo(e-o,s-i),t.lineTo(e+o,s+i);t.stroke()}drawNodes(t,e,s=0){let{colour:o,palette:i,
square:r,large:a}=this.paint,c=-1,h=a?e.toSorted((l,d)=>a[l]-a[d]):e;for(let l of h){o[l]!==c&&(t.fillStyle=i[c=o[l]]);let d=Math.max(this.radiusOf(l),s);r?.[l]||d<1.3?t.fillRect(this.x[l]-d*.87,this.y[l]-d*.87,d*1.74,d*1.74):(t.beginPath(),t.arc(this.x[l],this.y[l],d,0,2*Math.PI),t.fill())}}drawRing(t,e,s,o){for(let[i,r]of[[this.theme.ground,6],[this.theme.text,2.5]])Object.assign(t,{strokeStyle:i,lineWidth:r}),t.beginPath(),t.arc(e,s,o,0,2*Math.PI),t.stroke()}drawFocus(t,e){let s=this.edgesInto(
e);for(let o of s)this.drawArrow(t,o,1);this.drawNodes(t,[...s.map(o=>this.outline.source[o]),e],3.5)}drawLabels(t,e){let{outline:s,paint:o}=this,i=[],r=(d,f,p,u,g)=>{t.font=`${u} ${this.theme.size}px ${this.theme.font}`;let $=t.measureText(d).width/2+2;f=Math.min(Math.max(f,$),this.width-$),!i.some(([y,w,_])=>Math.abs(y-f)<$+_&&Math.abs(w-p)<15)&&(i.push([f,p,$]),Object.assign(t,{strokeStyle:this.theme.ground,fillStyle:g,lineWidth:6}),t.strokeText(d,f,p),t.fillText(d,f,p))},a=(d,f)=>{let p=s.name(
d),u=this.y[d]+Math.max(this.radiusOf(d),3)+(e.includes(d)?16:10);this.sees(this.x[d],u)&&r(p.length>22?`${p.slice(0,21)}\u2026`:p,this.x[d],u,f,this.theme.text)};Object.assign(t,{textAlign:"center",textBaseline:"middle",lineJoin:"round"});for(let d of e)a(d,700);if(!(this.inView.length<=Fs))return;let l=(o.value&&e.length?this.edgesInto(e[0]):[]).filter(d=>o.kind[d]!==ne).sort((d,f)=>Math.abs(o.value[f])-Math.abs(o.value[d])).slice(0,12);for(let d of l){let f=s.source[d]===s.target[d],[p,u]=this.
along(d,f?.5:.4);r(E(o.value[d]),p,u-(f?12:0),700,this.colourOf(d))}for(let d of[...l.map(f=>s.source[f]),...this.inView])e.includes(d)||a(d,400)}};var Pc=120,Rc=4,Ue={cameras:new Map,bell:new EventTarget},we=class{constructor(t,e,s,o){Object.assign(this,{root:t,onPick:s,onLink:o}),this.stage=O("div",t,{className:"stage",tabIndex:0,role:"img"}),this.sheet=O("div",this.stage,{className:"sheet"}),this.base=O("div",this.sheet,{className:"sheet"}),[this.edges,this.nodes]=[O("canvas",this.base),O("canvas",this.base)],this.overlay=O("canvas",this.sheet),this.sheet.paintOn=r=>this.paintOn(r),this.tooltip=O("div",this.stage,{className:"tooltip unsa\
ved",hidden:!0}),this.sample=O("div",this.stage,{className:"sample"}),this.legend=O("div",t,{className:"legend"});let i=O("div",t,{className:"tools unsaved"});for(let[r,a,c]of[["+","Zoom in",()=>this.zoom(1.6)],["\u2212","Zoom out",()=>this.zoom(1/1.6)],["\u2922","Show everything",()=>this.move({x:0,y:0,zoom:1})],["PNG","Save as PNG",()=>ee(t,"graph","png")],["SVG","Save as SVG",()=>ee(t,"graph","svg")]])O("button",i,{textContent:r,title:a,ariaLabel:a,onclick:c});Object.assign(this,{hovered:-1,fingers:new Map}),
this.listen(e)}update(t,e,s){let o=ge(this.root),i=JSON.stringify([t.digest,e.digest,o]),r=JSON.stringify(s),a=i!==this.look;this.stage.ariaLabel=t.label,Object.assign(this,{theme:o,look:i,outline:t,paint:e,selected:s}),Ue.cameras.has(t.key)||Ue.cameras.set(t.key,{x:0,y:0,zoom:1}),this.camera=Ue.cameras.get(t.key),a?(this.hovered=-1,this.tooltip.hidden=!0,this.sample.textContent=this.outline.sample,this.writeLegend(),this.draw()):this.drawOverlay(),this.picked&&r!==this.picked&&this.reveal(),this.
picked=r}writeLegend(){let t=JSON.stringify(this.paint.legend);if(t!==this.keys){this.keys=t,this.legend.replaceChildren();for(let{label:e,colour:s,mark:o}of this.paint.legend){let i=O("span",this.legend);O("i",i,{className:o??"dot",textContent:o==="added"?"\u2715":""}).style.background=s??"",i.append(e)}}}draw(){if(!this.outline||!this.base.offsetWidth)return;this.sheet.style.transform="";let t=vt(this.edges);this.painter=new Hs(this.outline,this.paint,this.theme,this.camera,t.width,t.height),this.
painter.drawEdges(t);let e=[this.outline.ids.length,Object.values(this.camera),t.width,t.height,this.paint.nodesDigest].join();e!==this.nodesDrawn&&this.painter.drawNodes(vt(this.nodes),this.painter.inView),this.nodesDrawn=e,this.drawOverlay(),this.root.dataset.drawn=this.outline.ids.length}drawOverlay(){let{painter:t,hovered:e}=this;t&&(this.base.style.opacity=e>=0?.35:1,this.drawSelection(vt(this.overlay),e))}paintOn(t){let{painter:e}=this;e&&(e.ink=null,e.drawEdges(t),e.drawNodes(t,e.inView),
this.drawSelection(t,-1))}drawSelection(t,e){let{painter:s}=this,o=this.selected.map(({place:i})=>i).filter(i=>i>=0);for(let i of new Set([...o,e]))i>=0&&s.drawFocus(t,i);for(let{place:i,x:r,y:a}of this.selected){let c=i<0?4:Math.max(s.radiusOf(i),3.5);s.drawRing(t,...s.onScreen(r,a),c+4)}s.drawLabels(t,o)}reveal(){let[t]=this.selected;t&&this.painter&&!this.painter.sees(...this.painter.onScreen(t.x,t.y))&&this.move({x:t.x,y:t.y})}move(t){Object.assign(this.camera,t),Ue.bell.dispatchEvent(new Event(
"camera"))}zoom(t,e=this.painter.width/2,s=this.painter.height/2){let{camera:o,painter:i}=this,r=Math.min(Math.max(o.zoom*t,.7),200),a=i.camera.zoom*(1/o.zoom-1/r);this.move({zoom:r,x:o.x+(e-i.width/2)/i.scaleX*a,y:o.y-(s-i.height/2)/i.scaleY*a})}pan(t,e){let{camera:s,painter:o}=this,i=o.camera.zoom/s.zoom;this.move({x:s.x-t*i/o.scaleX,y:s.y+e*i/o.scaleY})}slide(){let{camera:t,painter:e}=this;if(!e||["x","y","zoom"].every(r=>t[r]===e.camera[r]))return;let s=t.zoom/e.camera.zoom,o=(e.camera.x-t.x)*
e.scaleX*s,i=(t.y-e.camera.y)*e.scaleY*s;this.sheet.style.transform=`translate(${o}px, ${i}px) scale(${s})`,this.tooltip.hidden=!0,clearTimeout(this.settling),this.settling=setTimeout(()=>this.draw(),Pc)}hover(t,e){let{outline:s,painter:o}=this,i=this.sheet.style.transform?-1:o.nodeAt(t,e),r=i<0?this.edgeAt(t,e):-1;this.stage.style.cursor=i>=0||r>=0?"pointer":"",this.tooltip.hidden=i<0&&r<0,this.tooltip.replaceChildren();let{name:a}=s;if(i>=0){O("b",this.tooltip,{textContent:a(i)});for(let{label:l,
text:d}of this.paint.facts)O("div",this.tooltip,{textContent:`${l}: ${d(i)}`})}else if(r>=0){let l=this.paint.kind[r]===ne?"dropped":E(this.paint.value[r]);this.tooltip.textContent=`${a(s.source[r])} \u2192 ${a(s.target[r])}: ${l}`}let[c,h]=[t>o.width/2,e>o.height/2];this.tooltip.style.transform=`translate(${t+(c?-14:14)}px, ${e+(h?-10:10)}px) translate(${-100*c}%, ${-100*h}%)`,i!==this.hovered&&(this.hovered=i,this.drawOverlay())}edgeAt(t,e){let{painter:s}=this;return!this.paint.value||s.inView.
length>Fs?-1:s.edgeAt(t,e,s.inView.flatMap(o=>s.edgesInto(o)))}click(t,e,s){this.sheet.style.transform&&this.draw();let{ids:o,source:i,target:r}=this.outline,a=this.painter.nodeAt(t,e),c=a<0?this.edgeAt(t,e):-1;c>=0&&this.onPick({node:o[r[c]],source:o[i[c]]}),a>=0&&this.onPick({node:o[a],extend:s})}drawThread(t,e){let s=vt(this.overlay);this.drawSelection(s,-1),Object.assign(s,{strokeStyle:this.theme.attention,lineWidth:3}),s.beginPath(),s.moveTo(...this.painter.onScreen(this.selected[0].x,this.
selected[0].y)),s.lineTo(t,e),s.stroke()}link(t,e){let s=this.painter.nodeAt(t,e);this.drawOverlay(),s>=0&&this.onLink(this.outline.ids[s])}listen(t){let{stage:e,fingers:s}=this,o=(i,r)=>{e.addEventListener(i,a=>{let c=e.getBoundingClientRect();this.painter&&r(a,a.clientX-c.left,a.clientY-c.top)},{signal:t,passive:!1})};Ue.bell.addEventListener("camera",()=>this.slide(),{signal:t}),o("wheel",(i,r,a)=>{i.preventDefault(),this.zoom(Math.exp(-i.deltaY*(i.deltaMode?.05:.002)),r,a)}),o("pointerdown",
(i,r,a)=>{i.button===0&&(e.setPointerCapture(i.pointerId),s.set(i.pointerId,[r,a]),this.dragged=s.size>1,this.isLinking=!!this.onLink&&!this.dragged&&this.painter.nodeAt(r,a)===this.selected[0]?.place)}),o("pointermove",(i,r,a)=>{let c=s.get(i.pointerId);if(!c)return this.hover(r,a);if(this.dragged||=Math.hypot(r-c[0],a-c[1])>Rc,!this.dragged)return;if(this.isLinking)return this.drawThread(r,a);let h=[...s.values()].find(d=>d!==c),l=(d,f)=>Math.hypot(d-h[0],f-h[1])+1;h?this.zoom(l(r,a)/l(...c),...h):
this.pan(r-c[0],a-c[1]),s.set(i.pointerId,[r,a])}),o("pointerup",(i,r,a)=>{s.delete(i.pointerId)&&!this.dragged?this.click(r,a,i.shiftKey):this.isLinking&&this.link(r,a),this.isLinking=!1}),o("pointercancel",i=>s.delete(i.pointerId)),o("pointerleave",()=>this.hover(-99,-99)),o("keydown",i=>{let r={ArrowLeft:[40,0],ArrowRight:[-40,0],ArrowUp:[0,40],ArrowDown:[0,-40]}[i.key],a={"+":1.3,"=":1.3,"-":1/1.3}[i.key];i.ctrlKey||i.metaKey||!(r||a)||(i.preventDefault(),r?this.pan(...r):this.zoom(a))})}};var Dc=6,Pi=300,[Un,Fc]=[1.25,3],Hc=["#8b93a355","#8b5cf6","#0d9488"];function Di(n,t,e,s,o){let i=new Int32Array(256);for(let l=0;l<s.length;l++)i[s[l]]++;let[r,a]=[255,i[255]];for(;r>1&&a+i[r-1]<=Pi;)a+=i[--r];let c=[],h=Math.ceil(a/Pi);for(let l=0,d=0;l<s.length;l++)s[l]>=r&&d++%h===0&&c.push(l);return{digest:n,value:t,kind:e,tone:s,strong:c,legend:o}}function Fi({neighbourhood:{attention:n,head:t},trace:e}){let s=Array.from(e.edges.source,(o,i)=>_t(n,i,t));return{weights:Float32Array.from(s,
({weight:o})=>o),kept:Uint8Array.from(s,({isKept:o})=>o)}}function Hi(n,t,{edges:e,nodes:{labels:s}}){let o=c=>Math.min(s[e.source[c]],s[e.target[c]])>=0&&s[e.source[c]]!==s[e.target[c]],i=t.kept.map((c,h)=>c?o(h)?Be:$e:Bn),r=c=>i.filter((h,l)=>h===c&&e.source[l]!==e.target[l]).length.toLocaleString("en-US"),a=[{label:`${r($e)} kept within a class`,mark:"thin"},{label:`${r(Be)} kept between classes`,mark:"across"}];return{...zn(n,t,e),links:i,legend:a}}function zn(n,{weights:t,kept:e},s){let o=wt(
s),[i,r]=[new Uint8ClampedArray(t.length),new Uint8Array(t.length)],{source:a,target:c}=s,h=255/Math.log(Fc/Un);for(let l=0;l<t.length;l++){let d=t[l]*(o[c[l]+1]-o[c[l]]);d>Un&&a[l]!==c[l]&&(i[l]=h*Math.log(d/Un)),r[l]=e[l]?$e:ne}return Di(n,t,r,i,[{label:"furthest above a uniform weight",mark:"edge"}])}function Wi(n,{values:t,names:e}){let s=Uint8Array.from(t,r=>r<0?Be:$e),o=e.map((r,a)=>({label:r,mark:["edge","negative"][a]})),i=Uint8ClampedArray.from(t,r=>255*(4*Math.abs(r)-.05));return Di(n,
t,s,i,o)}var Rt=class{constructor(t,e,s,o,i){let r=({node:a,source:c="",extend:h})=>{let l=h?o().filter(f=>f!==a):[],d=h&&l.length&&o().includes(a);e.go(I({node:d?l:[a,...l].slice(0,Dc),source:c}))};this.stage=e,t.view=this.scene=new we(t,s,r,i),at(this.scene.stage,s,()=>this.scene.draw())}show(t,e,{colour:s,marks:o,ink:i}){let[r,a,c]=[et.of(this.stage.part(t.graph)),this.stage.part(t.edges),this.stage.part(t.outcome)],h=this.lookOf([t.graph,t.outcome,s,o].join(),()=>Ri(r,c,s,this.stage.part(o)));
this.draw(r,a,t.graph+t.edges,e,h,i)}showTrace(t,e,{colour:s,ink:o}){let{nodes:i,edges:r,split:a,key:c,isWhole:h}=t,l=this.lookOf([c,h,s].join(),()=>{let d=h&&t.likeliest(0).length?i.ids.map((f,p)=>t.likeliest(p)[0][0]):null;return Ri(i,d&&{split:a,width:1,likeliest:d},s)});this.draw(i,r,c,e,l,o)}showShades(t,e,{cosines:s,digest:o,...i}){let r={source:[],target:[],added:[],isComplete:new Uint8Array(t.ids.length).fill(1)},a=[{label:"Class",text:c=>t.className(c)},{label:"Cosine",text:c=>E(s[c],2)}];
this.draw(t,r,t.key,[t.ids[e]],{...i,facts:a,legend:[],nodesDigest:o,isBold:!0})}lookOf(t,e){return t!==this.look?.nodesDigest&&(this.look={nodesDigest:t,...e()}),this.look}draw(t,e,s,o,i,r){let{ids:a,xy:c,key:h,total:l,noun:d,title:f}=this.nodes=t;if(!c)return;let p={...e,ids:a,xy:c,key:h,offsets:wt(e),digest:s,name:y=>t.label(y),label:`Map of ${f}`,radius:Math.min((i.isBold?.8:.5)/Math.sqrt(a.length),.06),sample:a.length<l||e.isComplete.includes(0)?`${a.length.toLocaleString("en-US")} of ${l.toLocaleString(
"en-US")} ${d}s${e.source.length?", and only nearby edges":""}`:""},u=[...i.legend,...r?.legend??[]];e.added.includes(ot)&&u.push({label:"false link",mark:"added"});let g=o.map(y=>t.places.get(y)).filter(y=>y!==void 0),$={...i,...r,legend:u,digest:i.nodesDigest+r?.digest};this.scene.update(p,$,g.map(y=>({place:y,x:c[2*y],y:c[2*y+1]})))}pointOf(t,e){let[s,o]=[this.scene.painter,this.nodes?.places.get(t)];if(!s||o===void 0)return;let[i,r]=[this.scene.stage.getBoundingClientRect(),e.getBoundingClientRect()];
return{x:s.x[o]+i.left-r.left,y:s.y[o]+i.top-r.top}}},Ws=class{constructor(t,e){this.root=t,[this.canvas,this.ring]=[O("canvas",this.root),O("i",this.root)],at(t,e,()=>this.draw())}show(t,e){let s=t.key!==this.nodes?.key;this.nodes=t,s&&this.draw(),Object.assign(this.ring.style,{left:`${50+47*t.xy[2*e]}%`,top:`${50-47*t.xy[2*e+1]}%`})}draw(){if(!this.nodes||!this.canvas.offsetWidth)return;let{xy:t,ids:e}=this.nodes,s=vt(this.canvas),o=Math.min(Math.max(s.width/Math.sqrt(e.length)/1.5,1),5);for(let i=0;i<
e.length;i+=Math.ceil(e.length/3e3))s.fillStyle=this.nodes.colour(i),s.fillRect(s.width*(.5+.47*t[2*i])-o/2,s.height*(.5-.47*t[2*i+1])-o/2,o,o)}};function Ri(n,t,e,s){let o=[...n.classes,"unlabelled"],i=Int32Array.from(n.labels,h=>h<0?n.classes.length:h),r={colour:i,palette:n.palette,facts:[{label:"True class",text:h=>o[i[h]]}]},a=o;if(t?.width){let h=i.map((l,d)=>t.likeliest[d*t.width]);if(r.facts.push({label:"Predicted",text:l=>o[h[l]]},{label:"Split",text:l=>["none","train","val","test"][t.split[l]??
0]}),r.square=t.split.map(l=>l===Tt),e==="prediction"&&(r.colour=h),e==="error"){let l=i.map((d,f)=>n.labels[f]<0?2:d!==h[f]);Object.assign(r,{colour:l,palette:["#a9c6dd","#d55e00","#9aa0aa"],large:l.map(d=>d===1)}),a=["right","wrong","unlabelled"]}}if(s){let{group:h}=s;Object.assign(r,{colour:h,palette:Hc,large:h.map(l=>l>0),square:h.map(l=>l===2)}),a=["the rest",...s.names]}let c=new Set(r.colour);return r.legend=a.map((h,l)=>({label:h,colour:r.palette[l],mark:s&&l===2?"square":void 0})).filter(
(h,l)=>c.has(l)),!s&&r.square?.includes(1)&&r.legend.push({label:`training ${n.noun}`,mark:"square"}),r}function Ks(...n){let t=0;for(let e of n)t=t+e+2654435769>>>0,t=Math.imul(t^t>>>16,2246822507),t=Math.imul(t^t>>>13,3266489909),t=(t^t>>>16)>>>0;return t/2**32}function Kt(n){return Number(n.value("draw"))>>>0}var Ki="page=compare&view=ladder&random=&at=";function Gn({stage:n,facts:t,neighbourhood:e}){return!!(n.value("random")==="true"&&n.value("map")!=="true"&&n.value("list")!=="true"&&t.dropout&&e.attention.scores&&e.kept.length)}var Bi=({facts:n})=>n.dropout;function Ui(n){let{stage:t,node:e,layer:s,head:o,heads:i,trace:r}=n,[{rate:a},c]=[Bi(n),n.neighbourhoodOf(e)],h=o==="mean"?U(i,1):[o];for(let d of c.all)Object.assign(d,{weight:0,isKept:!1});for(let d of h.filter(f=>!r.droppedHeads.has(`${s},${f}`))){
let f=c.all.map(({row:g})=>c.attention.scores[g*i+d-1]),p=f.reduce((g,$)=>Math.max(g,$)),u=V(f.map(g=>Math.exp(g-p)));c.all.forEach((g,$)=>{Ks(e,Kt(t),s,d,g.source)<a||(g.weight+=Math.exp(f[$]-p)/u/(1-a)/h.length,g.isKept=!0)})}let l=c.all.filter(d=>d.isKept);return Object.assign(c,{kept:l,total:V(l.map(d=>d.weight))})}function zi(n){let{all:t,kept:e}=n.neighbourhood,[s,o]=[e,Ui(n).kept].map(({length:r})=>r.toLocaleString("en-US")),i=n.head==="mean"?" in at least one head":"";return`Of its ${R(t.
length,"edge")}, top-K keeps ${s} by score${i}, and this draw of dropout keeps ${o} by chance. Only top-K acts in evaluation.`}function Gi({block:n,subject:t}){let{stage:e,k:s,isHidden:o,facts:i}=t,{rate:r,isUsed:a}=Bi(t),c=[t.neighbourhood,Ui(t)].map(u=>u.describe(1)),[h,l]=["This run was trained with it.","This run was trained without it."],d=[{title:s<1/0?`Top-K: the best ${s}`:"Top-K: K is \u201Call\u201D, so nothing is dropped",when:"Acts in training and in evaluation.",how:"The same scores\
 always keep the same edges.",use:i.trainedK?`This run was trained with K=${i.trainedK}.`:l},{title:`Attention dropout: a random ${B(r,0)} go`,when:"Acts only in training.",how:`Each step draws again, and multiplies the kept weights by ${E(1/(1-r),2)}.`,use:a?h:l}],f=H(null),p=(u,g)=>u.show(c[g],{isHidden:o,key:g===0&&f.current});return m`
    <div ...${P({...n,kind:"Comparison"},{"beside-dropout":!0})}>
      <div class="about">
        <${yt} subject=${t} withPrediction=${!1} />
        <${D} class="plain unsaved" change=${Ki} hidden=${e.offered(Ki)===null}>Does top-K raise accuracy?<//>
      </div>
      <div class="compared">
        ${d.map(({title:u,when:g,how:$,use:y},w)=>m`
          <section>
            <div class="heading">
              <b class="model">${u}</b>
              ${w===1&&m`<${D} class="act unsaved" change="draw=${Kt(e)+1}">Draw again<//>`}
              <span><b>${g}</b> ${$} <span class="faint">${i.wasTrainedHere&&y}</span></span>
            </div>
            <${It} version="${t.key} ${Kt(e)} ${r}"
              draw=${_=>p(_,w)} />
          </section>`)}
      </div>
      <div class="key" ref=${f} />
      <${Xt} descriptions=${c} isHidden=${o} dropped="dropped" note=${t.caption} />
    </div>`}var[Vn,Wc,Kc]=[12,5,200];function Vi({subject:n}){let{places:t,nodes:e}=n,s=t.length===1;return m`
    <div class=${z({fans:!0,several:!s})}>
      ${t.map(o=>m`
        <section>
          ${!s&&m`<b class="title">${e.label(o)}</b>`}
          <${Uc} subject=${n} neighbourhood=${s?n.neighbourhood:n.neighbourhoodOf(o)} />
        </section>`)}
    </div>`}function Bc(n){let t=1;for(;t/2>=Math.max(n[0].weight,2/n.length);)t/=2;return t}function Uc({subject:n,neighbourhood:t}){let{nodes:e,showsAll:s,isHidden:o,head:i}=n,{all:r,node:a,uniform:c,root:h}=t;if(!r.length)return null;let l=n.places.length===1,d=l?n.chosen:void 0,f=s?Kc:l?Vn:Wc,u=r.length<=Math.min(f,Vn)+1?t.inStillOrder(r):r.filter((k,N)=>N<f||k===d),g=r.filter(k=>!u.includes(k)),$=g.some(k=>k.isKept),y=Bc(r),w=i!=="mean"&&!!t.attention.scores&&!o,_=(k,N)=>o?"?":N?E(k):t.notKept,
b=k=>{let{source:N,weight:A,isKept:L,isLoop:F,origin:v}=k,[S,x,M]=[e.ids[N],e.label(N),m`<${X} colour=${e.colour(N)} />`],C=o?{}:{dropped:!L,chosen:k===d},G=m`
      <${D} class="visit" change=${I({node:S,source:""})} aria-label="Go to ${x}"
        title="Go to this ${e.noun}">${M}<//>`;return m`
      <div class=${z({edge:!0,...C})} data-id=${S} data-go=${I({source:S})}>
        ${F?m`<span class="visit">${M}</span>`:G}
        <button class="source" title="${x} (${e.className(N)})">
          ${v===ot&&m`<small class="added">✕ false </small>`}${F?"Itself":x}
        </button>
        <small class="faint relation">${e.relation(N,a)}</small>
        ${w&&m`<span class="score faint">${E(k.score,2)}</span>`}
        <span class="weight">${_(A,L)}</span>
        <span class="track">
          <i class="bar" style=${{width:`${o?0:Math.min(100*A/y,100)}%`}} />
          <i class="tick" style=${{left:`${100*c/y}%`}} />
        </span>
      </div>`};return m`
    <div class="fan">
      <p class="fan-heading faint">
        <span class="source">Attends to</span>
        ${w&&m`<span class="score">score e</span>`}
        <span class="weight">weight α</span>
        <span class="scale" title="Bars end at ${E(y)}"><i class="tick" /> uniform ${E(c)}</span>
      </p>
      ${u.map(b)}
      ${g.length>0&&m`
        <div class="edge rest">
          <${D} class="source" change="all=true">${R(g.length,"more edge")}${$&&", together"}<//>
          <span class="weight">${_(V(g.map(k=>k.weight)),$)}</span>
          <span class="scale" />
        </div>`}
      ${h!==null&&m`
        <div class="rest root">
          <span class="source">Root path's share of the output</span>
          <span class="weight">${o?"?":B(h,0)}</span>
          <span class="scale" />
        </div>`}
    </div>
    ${s&&r.length>Vn+1&&m`<${D} class="plain unsaved" change="all=">Show only the strongest<//>`}`}var zc=2,Gc=.005,Vc=.25;function qi({subject:n}){let{chosen:t,nodes:e,facts:s,neighbourhood:o,edits:i}=n;if(!t)return m`<p class="faint">There is no edge to explain.</p>`;let{all:r,kept:a,attention:c}=o,{source:h,isKept:l,isCut:d,isLoop:f}=t;return m`
    <b class="title">${qc(n,t)}</b>
    ${!l&&!d&&a.length>0&&m`<p>Its attention score is not among the K best.</p>`}
    ${r.length===1&&l&&c.scores&&m`
      <p>It is the only edge, so the softmax gives it 1 whatever its score.</p>`}
    ${!d&&m`<${jc} subject=${n} edge=${t} />`}
    <p class="actions unsaved">
      ${s.canEditLinks&&!i.isFull&&m`<${D} change=${n.toggleLink(h)}>${d?"Restore it":"Cut it"}<//>`}
      ${!f&&m`<${D} change=${I({node:e.ids[h],source:""})}>Go to that ${e.noun}<//>`}
    </p>`}function qc(n,t){let e=n.name(t,70);return t.isCut?`The edge from ${e} is cut.`:t.isKept?`Why ${E(t.weight)} for ${e}?`:n.neighbourhood.isOff?`The edge from ${e} weighs 0, since its head is switched off.`:`Why is ${e} dropped?`}function jc({subject:n,edge:t}){let{facts:e,layer:s,head:o,heads:i,nodes:r,stage:a,neighbourhood:c}=n,h=(u,g)=>m`<p class="reason">${u} ${g}</p>`;if(e.whyNoSplit)return h(e.whyNoSplit);if(s>1)return h(`Layer ${s} scores mixtures of many ${r.noun}s' ${r.featureNoun}\
, so only in layer 1 can a score be split among them.`,m`<${D} class="plain" change="layer=1">Show layer 1<//>`);let l=e.network?.score_clip??1/0;if((o==="mean"?U(i):[o-1]).map(u=>c.attention.scores[t.row*i+u]).some(u=>Math.abs(u)>=Math.fround(l)))return h(`This edge's score was clipped at \xB1${l}, so its features no longer add up to it.`);let{vectors:f}=n;if(!f&&a.host.hasPython)return m`<p class="faint" aria-busy="true">Working it out…</p>`;let p=f?.split(t,o);return p?m`<${Xc} subject=${n} ...${p} />`:
h(`This page does not hold the ${r.featureNoun} behind this edge.`)}function Xc({subject:n,words:t,rest:e,own:s,score:o}){let{nodes:i}=n,r=(d,f)=>{let p=t.filter(([,u])=>f*u>=Gc).sort((u,g)=>f*(g[1]-u[1]));return p.length?`${d} most by ${$s(p.slice(0,zc).map(([u])=>`\u201C${u}\u201D`))}`:""},a=[r("raised",1),r("lowered",-1)].filter(Boolean),c=Math.max(Vc,...t.map(([,d])=>Math.abs(d))),h=new Set(i.hasWords?n.words:[]),l=`its other ${i.featureNoun} (${gt(e,2)}) and the target's own (${gt(s,2)})`;return m`
    <p class="reason">
      ${a.length?`Its attention score was ${a.join(", and ")}.`:`None of its named ${i.featureNoun} moved the attention score much.`}
    </p>
    <div class="shares">
      ${t.toSorted((d,f)=>f[1]-d[1]).map(([d,f])=>m`
        <span class=${z({word:!0,shared:h.has(d)})} title=${d}>${d}</span>
        <${he} share=${f} largest=${c} text=${gt(f,2)} />`)}
    </div>
    <p class="faint sum">
      With ${l}, the score is ${E(o,2)}.
      ${t.some(([d])=>h.has(d))&&` Both ${i.noun}s have the words in bold.`}
    </p>`}function*Yc({trace:n,facts:t}){yield*n.complete();let{edges:e,nodes:s,split:o}=n,i=l=>[...n.droppedHeads].filter(d=>d.startsWith(`${l},`)).length,r=t.heads.map((l,d)=>({...n.attention(d+1,0),headsOn:l-i(d+1)})),a=l=>[Tt,qt].includes(o[l])?s.labels[l]:-1,c={kept:0,within:0,across:0,added:0,addedKept:0},h=new Set;for(let l=0;l<e.source.length;l++){let[d,f]=[0,0];for(let $ of r){f+=$.headsOn*($.present?.[l]??1);for(let y=0;y<$.heads;y++)d+=$.kept[l*$.heads+y]}let[p,u,g]=[d/Math.max(f,1),e.source[l],
e.target[l]];c.kept+=p,p<1&&h.add(g),u!==g&&Math.min(a(u),a(g))>=0&&(c[a(u)===a(g)?"within":"across"]+=p),e.added[l]===ot&&([c.added,c.addedKept]=[c.added+1,c.addedKept+p]),l%4096===0&&(yield)}return{edges_kept:c.kept/e.source.length,nodes_affected:h.size/s.ids.length,within_class:c.within/(c.within+c.across),added_removed:1-c.addedKept/c.added}}function ji({subject:n}){let{facts:t,trace:e,runner:s,parts:o,stage:i,nodes:r,isEdited:a}=n,c=!t.effect&&(o.layers??[]).map(y=>i.part(y)).every(Boolean),
h=lt(c&&e.key,()=>Yc(n))??t.effect,[l,d]=[Rs(),n.k<1/0?n.k:"all"],f=Gt(h&&l!==void 0?{...h,accuracy:l,k:d}:void 0);if(!f)return null;let p=[[f.edges_kept,"edges kept"],[f.nodes_affected,`${r.noun}s that lose any`],[f.within_class,"kept edges within a class"],[f.added_removed,"false links dropped"],[f.accuracy,"validation accuracy",Ht(f.accuracy,t.valNodes)]],u=t.trainedK??"all",g=a&&s.isAsTrained?t.accuracy:t.before?.accuracy,$=typeof g=="number"?`, which gives ${Ht(g,t.valNodes)}`:"";return m`
    <b class="title">The whole graph at K=${f.k}</b>
    <table class="facts">
      ${p.map(([y,w,_=B(y)])=>Number.isFinite(y)&&m`
        <tr><td class="number weight">${_}</td><td class="wide">${w}</td></tr>`)}
    </table>
    ${t.wasTrainedHere&&(u!==f.k||a)&&m`
      <p class="faint">It was trained with K=${u}${$}.</p>`}`}var Jc={\u00F8:"o",\u0142:"l",\u0111:"d",\u0131:"i",\u00DF:"ss",\u03C2:"\u03C3"};function qn(n){return n.normalize("NFKD").replace(new RegExp("\\p{Mn}","gu"),"").toLowerCase().replace(/[øłđıßς]/g,e=>Jc[e]).trim().replace(/\s+/g," ")}function jn(n){return` ${n.replace(/[^\p{L}\p{N}]+/gu," ").trim()} `}function Qc(n){return n.searchIndex??=n.ids.map((t,e)=>{let s=qn(n.names?.[e]||t),o=n.hasWords?n.wordsOf(e).join(" "):"";return{title:s,inTitle:jn(s),anywhere:jn(`${s} ${qn(o)}`)}})}function Xi(n,t){
let e=qn(t),s=jn(e),o=s.split(" ").filter(Boolean),i=Qc(n),r=({title:c,inTitle:h,anywhere:l},d)=>n.ids[d]===t.trim()?0:c===e?1:/^\d*$/.test(e)?1/0:o.length?h.includes(s)?2:o.every(f=>h.includes(` ${f} `))?3:o.every(f=>l.includes(` ${f} `))?4:h.includes(s.trimEnd())?5:o.every(f=>c.includes(f))?6:o.every(f=>c.includes(f)||l.includes(` ${f}`))?7:1/0:c.includes(e)?2:1/0,a=i.map(r);return[...a.keys()].filter(c=>a[c]<1/0).sort((c,h)=>a[c]-a[h])}var Yi=40,Ji={ArrowDown:1,ArrowUp:-1,PageDown:8,PageUp:-8},Xn=class{constructor(t,e){let s=t.host.hasPython?void 0:t.page?.body?.parts,o=t.part(s?.edges)?.isComplete;this.held=o?.includes(0)?U(o.length).filter(i=>o[i]):void 0,this.nodes=et.of(t.part(this.held?s?.graph:e)),this.needsPython=t.host.hasPython&&this.nodes.ids.length<this.nodes.total}search(t){let[e,s]=[t?Xi(this.nodes,t):[],new Set(this.held)];return this.held?e.filter(o=>s.has(o)):e}tally(t,e){let{noun:s,total:o}=this.nodes;if(this.
held){let i=`This file holds the edges of only ${this.held.length.toLocaleString("en-US")} of ${R(o,s)}`;return e?`${i}. Of those, these fit:`:t?`${i}, and none of them fits. They are:`:`${i}:`}return e?R(e,s):t.includes(",")||this.needsPython?"Press Enter to look.":`No ${s} fits.`}};function ye({block:n}){let t=W(),{label:e,graph:s,action:o,onChoose:i}=n,r={typed:"",isOpen:!1,moved:0,listed:Yi},[a,c]=tt(r),h=a.typed.trim(),l=ct(()=>new Xn(t,s),[s,t.page?.body?.parts?.edges]),d=ct(()=>l.search(h),
[l,h]),{nodes:f,held:p}=l,u=p&&!d.length?p:d,g=u===d?0:-1,$=g+a.moved,y=a.isOpen&&!!(h||p),w=H(null);K(()=>{y&&(w.current?.scrollIntoView({block:"nearest"}),w.current?.querySelector("[aria-selected=true]")?.scrollIntoView({block:"nearest"}))},[y,h,$]);let _=v=>{let S=v.map(x=>f.ids[x]);i?i(S[0]):t.go(I({node:S,source:""})),c(r)},b=()=>{let v=()=>h.split(",").filter(M=>M.trim()).map(M=>l.search(M)[0]),S=u[$]===void 0?v():[u[$]];if((!l.needsPython||$>0)&&S.length&&S.every(M=>M!==void 0))return _(S);
if(!t.host.hasPython)return c({...a,isOpen:!0});t.act([o||"find",a.typed]),c(r)},k=v=>{if(v.key==="Escape"&&c({...a,isOpen:!1}),v.key==="Enter"&&(h||y&&u[$]!==void 0)&&b(),!Ji[v.key]||!u.length)return;v.preventDefault();let S=Math.max(0,Math.min($+Ji[v.key],u.length-1));c({...a,isOpen:!0,moved:S-g,listed:Math.max(a.listed,S+1)})},N=({currentTarget:v})=>c({...r,typed:v.value,isOpen:!0}),A=({currentTarget:{scrollTop:v,scrollHeight:S,clientHeight:x}})=>{S-v<2*x&&c({...a,listed:a.listed+Yi})},L=f.vocabulary.
length&&f.hasWords?"title, word or id":"id or name",F=i||t.host.hasPython||t.page?.in_browser.includes("node");return m`
    <div ...${P(n)} hidden=${!F}>
      <input type="text" autocomplete="off" maxlength="400" aria-label=${e} placeholder="${e}: ${L}"
        value=${a.typed} onInput=${N} onFocus=${N} onKeyDown=${k}
        onBlur=${()=>c(v=>({...v,isOpen:!1}))} />
      <div class="popup" role="listbox" ref=${w} hidden=${!y} onScroll=${A}
        onPointerDown=${v=>v.preventDefault()}>
        <small class="faint tally">${l.tally(h,d.length)}</small>
        ${u.slice(0,y?a.listed:0).map((v,S)=>m`
          <div role="option" aria-selected=${S===$} onClick=${()=>_([v])}>
            <${X} colour=${f.colour(v)} title=${f.className(v)} />${f.label(v)}
          </div>`)}
      </div>
    </div>`}var Zc=1e-6,tl="Cut an edge with \u2702, or add one here, or by dragging on the whole graph or the second hop. What the network has learnt stays frozen.";function*el({runner:{base:n},trace:t}){yield*n.complete(),yield*t.complete();let[e,s]=[0,0];for(let o=0;o<n.nodes.ids.length;o++){let[[i],[r]]=[n.likeliest(o),t.likeliest(o)];i[0]!==r[0]&&s++,(i[0]!==r[0]||Math.abs(i[1]-r[1])>Zc)&&e++,o%256===0&&(yield)}return{moved:e,flipped:s}}function Qi({subject:n}){let{nodes:t,edits:e,isEdited:s,trace:o,parts:i,
facts:r}=n,[a,c]=[lt(s&&o.key,()=>el(n)),Rs()],h=s?"Running the whole graph\u2026":tl;if(a&&(h=`The edits reach ${R(a.moved,t.noun)} and change ${R(a.flipped,"prediction")}.`),a&&Number.isFinite(c)){let[p,u]=[r.accuracy,c].map(g=>Ht(Number(g),r.valNodes));h+=` Validation accuracy goes from ${p} to ${u}.`}let l=p=>t.places.has(p)?`\u201C${rt(t.label(t.places.get(p)),36)}\u201D`:p,d=([p,u,g])=>({head:`Switched head ${g} of layer ${u}`,paper:`Wrote ${l(st)}`,cut:`Cut ${l(u)} \u2013 ${l(g)}`,add:`Li\
nked ${l(u)} \u2013 ${l(g)}`})[p]??`Switched \u201C${g}\u201D ${p} in ${l(u)}`,f=p=>n.addLink(p);return m`
    <p class="reason">${h}</p>
    <${ye} block=${{kind:"Search",label:"Add a link from",graph:i.graph,action:"add",onChoose:f}} />
    <ol class="edits">${e.list.map(p=>m`<li>${d(p)}</li>`)}</ol>`}var sl=60,nl=5e-4;function*ol({runner:n,trace:t,edits:e,k:s,node:o,id:i},r){let[[a,c]]=t.likeliest(o),h=[];for(let l of r.slice(0,sl)){let d=yield*n.once(new $t([...e.list,["off",i,l]]),s);h.push([l,c-Number(new Map(d.likeliest(o)).get(a))])}return h.sort((l,d)=>d[1]-l[1])}function Zi({subject:n}){let{nodes:t,node:e,trace:s,edits:o,id:i}=n,{columns:r}=s.pass.rows.get(e)??s.network.row(e),a=Array.from(r,_=>s.network.features.names[_]).filter(Boolean),c=[...new Set(a)],h=o.of("off").flatMap(([,_,b])=>_===
i&&!c.includes(b)?b:[]),l=lt(`${s.key} ${e}`,()=>ol(n,c)),d=new Map(l),f=Math.max(.05,...[...d.values()].map(Math.abs)),p=t.classes[s.likeliest(e)[0][0]],[u,g]=l?.[0]??["",0],$=g>=nl?`It rests most on \u201C${u}\u201D: without that, ${p} loses ${E(100*g,1)} points.`:"No one word matters by as much as a tenth of a point.",y=_=>{let[b,k]=[c.includes(_),d.get(_)];return m`
      <${ys} class="word" label=${_} isOn=${b} change=${n.changeTo(o.plus(b?"off":"on",i,_))} />
      <${he} share=${k??0} largest=${f} text=${b?k===void 0?"":gt(100*k,1):"off"} />`},w=r.length-a.length;return m`
    <b class="title">Which words make it ${p}?</b>
    <p class="reason">${l?$:"Removing each word in turn\u2026"}</p>
    <div class="shares">${[...new Set([...h,...d.keys(),...c])].map(y)}</div>
    <p class="faint sum">
      Each bar is the points of probability that a word adds. Click a word to switch it off.
      ${w>0&&` This ${t.noun} also has ${R(w,"word")} with no name.`}
    </p>`}var il=[["s",""],["es",""],["ies","y"],["ied","y"],["ed","e"],["ed",""],["ing","e"],["ing",""]];var rl=["even","found","well","will"],al=/<\/?(?:i|b|u|p|br|em|strong|su[bp]|inf|scp|span|italic|bold|(?:mml|jats):\w+)(?: [\w:-]+=[^<>]{0,200})? ?\/?>/gi,cl=/(?:Copyright )?(?:©|\([Cc]\) (?:19|20)\d\d).{0,250}$|\[No abstract available\]/gu,ll=new RegExp("((?:(?=[\\p{L}\\p{N}])[\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3005-\\u3007\\u3040-\\u30ff\\u3400-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3ffff}]\\p{M}*)+)","u"),hl=/[\p{L}\p{N}](?:_*[\p{L}\p{N}\p{M}])*/gu,_e=class n{static split(t){let e=i=>new DOMParser().
parseFromString(`<p>${i}`,"text/html").body.textContent;return t.replace(/&#?\w{1,8};/g,e).replace(al,"").normalize("NFC").replace(/\s+/g," ").trim().replace(cl,"").replace(/\u00ad|\u200c|\u200d/g,"").normalize("NFKC").toLowerCase().split(ll).flatMap((i,r)=>{if(r%2===0)return i.match(hl)??[];let a=i.match(new RegExp(".\\p{M}*","gu"));return a.length===1?a:a.slice(1).map((c,h)=>a[h]+c)})}static stems(t){let e=t.normalize("NFD").replace(/[\u0300-\u036f]/g,""),s=il.filter(([o])=>e.endsWith(o)).map(
([o,i])=>e.slice(0,-o.length)+i);return[e,...s.filter(o=>o.length>=4&&!rl.includes(o))]}constructor(t){let e=t.map(r=>/\S\s+\S/.test(r)?[]:n.split(r)),s=e.flatMap((r,a)=>r.length===1?[[r[0],a]]:[]),o=e.flatMap((r,a)=>r.length>1?[[` ${r.join(" ")} `,a]]:[]),i=[...s.map(([r,a])=>[n.stems(r)[0],a]),...s.flatMap(([r,a])=>n.stems(r).map(c=>[c,a]))];[this.columns,this.stems,this.phrases]=[s,i,o].map(r=>new Map(r.reverse())),this.names=t}columnOf(t){return this.columns.get(t)??this.stems.get(n.stems(t).
find(e=>this.stems.has(e)))}wordsIn(t){let e=n.split(t),s=` ${e.join(" ")} `,o=[...this.phrases].filter(([i])=>s.includes(i)).map(([,i])=>i);return[...new Set([...o,...e.map(i=>this.columnOf(i))])].filter(i=>i>=0).sort((i,r)=>i-r).map(i=>this.names[i])}};var tr=3,ve,Us=n=>["add","cut"].includes(n[0])&&n.includes(st,1);function oe(n,t=""){return`${n.change}&${I({node:st,source:t})}`}function zs({edits:n,nodes:t}){let e=new Set;for(let[s,...o]of n.list.filter(Us))e[s==="add"?"add":"delete"](o.find(i=>i!==st));return[...e].filter(s=>t.places.has(s))}function Bs(n,t,e,s=n.edits){return s.plus(t,...n.facts.direction==="both"?[e,st]:[st,e])}function dl({runner:{nodes:n}},t){let e=U(n.ids.length).map(s=>n.names?.[s]===""?0:n.wordsOf(s).filter(o=>t.has(
o)).length);return[...e.keys()].filter(s=>e[s]).sort((s,o)=>e[o]-e[s])}function er({subject:n}){let{nodes:t,edits:e,stage:s,parts:o}=n,i=zs(n),r=e.wordsOf(st,e.paper?.words),c=ct(()=>dl(n,new Set(r)),[o.graph,String(r)]).slice(0,2*tr).map(f=>t.ids[f]).filter(f=>!i.includes(f)),h=f=>s.go(oe(i.includes(f)?e:Bs(n,"add",f),f)),l=f=>f.detail>1&&f.stopPropagation(),d=f=>{let[p,u]=[t.places.get(f),i.includes(f)],g=u?oe(Bs(n,"cut",f)):oe(Bs(n,"add",f),f);return m`
      <p class=${u?"":"suggested unsaved"}>
        <${D} class="act unsaved" change=${g} onClick=${l}>${u?"Uncite":"Cite"}<//>
        <${X} colour=${t.colour(p)} title=${t.className(p)} />
        <span title=${t.label(p)}>${t.label(p)}</span>
      </p>`};return m`
    <${ye} block=${{kind:"Search",label:"Cite",graph:o.graph,onChoose:h}} />
    <div class="citations">${[...i,...c].slice(0,Math.max(i.length,tr)).map(d)}</div>`}function pl({runner:{nodes:n,edges:t}},e){let s=r=>t.offsets[r+1]-t.offsets[r],o=U(n.ids.length).filter(r=>![-1,e].includes(n.labels[r])&&n.names?.[r]!=="").sort((r,a)=>s(a)-s(r)),i=new Map;for(let r of o)i.has(n.labels[r])||i.set(n.labels[r],n.ids[r]);return[...i.values()]}function sr({subject:n,label:t}){let{edits:e,parts:s}=n,o=zs(n);o.some(h=>h===ve)||(ve=void 0);let i=ct(()=>pl(n,t),[s.outcome,t]),r=i.findIndex(
h=>h===ve)+1,a=[...i.slice(r),...i.slice(0,r)].find(h=>!o.includes(h));if(a===void 0)return null;let c=e.without(h=>Us(h)&&h.slice(1).some(l=>l===ve));return m`
    <${D} change=${oe(Bs(n,"add",a,c),a)} onClick=${()=>ve=a}
      title="A well-known paper of another class, chosen with no look at what it does to either model.">
      ${ve===void 0?"Add a false citation":"Try another false citation"}
    <//>`}function*nr(n,t,e){let s=n.nodes.ids.length,o=t.without(a=>Us(a)&&a[1]!==a[2]),[i]=(yield*n.once(t,e)).likeliest(s),[r]=(yield*n.once(o,e)).likeliest(s);return{model:n.facts.model,now:i,alone:r}}function*fl(n,t){let{runner:e,edits:s,k:o,nodes:i}=n,r=[yield*nr(e,s,o)],a=s.without(([c])=>c==="head");return t&&r.push(yield*nr(t,a,t.ownK)),{verdicts:r,citedClasses:zs(n).map(c=>Number(i.labels[i.places.get(c)]))}}function ul({nodes:{noun:n},facts:t},{verdicts:e,citedClasses:s}){if(!s.length)return"";
if(t.direction==="forward")return`In this run, messages go only from a ${n} to those that it cites. So its citations send it nothing.`;let o=s.filter(c=>c>=0&&e.every(({alone:h})=>h[0]!==c)).length,i=o?["resists","is misled"]:["keeps its answer","changes its answer"],r=e.map(({model:c,now:h,alone:l})=>`${c} ${i[+(h[0]!==l[0])]}`);return`${o?`It cites ${R(o,n)} of another class than its words suggest`:"With its citations"}: ${r.join("; ")}.`}function or({subject:n}){let{stage:t,parts:e,facts:s,trace:o,
nodes:i,edits:r}=n,a=s.rival&&ue.of(t,{parts:e.rival,facts:s.rival}),c=!!r.paper?.words.length,h=c&&(a||!s.rival)&&`${o.key} ${e.rival?.outcome}`,l=Gt(lt(h,()=>fl(n,a)));if(!l||!c)return m`<div class="verdict" />`;let d=([f,p])=>m`
    <td title=${i.classes[f]}>
      <div><${X} colour=${i.palette[f]} /><span>${i.classes[f]}</span> <b>${B(p,0)}</b></div>
    </td>`;return m`
    <div class="verdict">
      <table>
        <tr><th /><th class="faint">Words alone</th><th class="faint">With citations</th></tr>
        ${l.verdicts.map(({model:f,now:p,alone:u},g)=>m`
          <tr>
            <td>
              ${g===0?m`<b>${f}</b>`:m`<${D} class="plain" change=${s.rival?.change} title="Show this ${i.noun} under ${f}">${f}<//>`}
            </td>
            ${d(u)}${l.citedClasses.length?d(p):m`<td class="faint">It cites nothing yet.</td>`}
          </tr>`)}
      </table>
      <p class="actions unsaved">
        ${s.direction!=="forward"&&m`<${sr} subject=${n} label=${l.verdicts[0].alone[0]} />`}
      </p>
      <p class="reason">${ul(n,l)}</p>
    </div>`}var[ml,gl]=[80,6e3],$l=200,rr="Your paper",ar=new Map,Gs;function Yn({trace:n},{title:t,text:e}){let{features:s}=n.network;return s.vocabulary??=new _e(s.names),{title:t.trim()||rr,words:s.vocabulary.wordsIn(`${t} ${e}`)}}function cr(n){let t=JSON.stringify(n.edits.paper);return n.facts.examples?.find(e=>JSON.stringify(Yn(n,e))===t)}function ir(n){let{paper:t}=n.edits;return Gs?.draft??ar.get(JSON.stringify(t))??cr(n)??{title:t&&t.title!==rr?t.title:"",text:t?.words.join(" ")??""}}function wl(n,t){
let{stage:e}=n,s=()=>{let o=Yn(n,t);ar.set(JSON.stringify(o),t),Gs=void 0,e.go(oe($t.in(e.query).withPaper(o.title,o.words)))};clearTimeout(Gs?.timer),Gs={draft:t,timer:setTimeout(s,$l)}}function lr({subject:n}){let{title:t,text:e}=ir(n),s=o=>i=>wl(n,{...ir(n),[o]:i.currentTarget.value});return m`
    <${yl} subject=${n} />
    <div class="form unsaved">
      <input type="text" maxlength=${ml} placeholder="A title" aria-label="Title" value=${t} onInput=${s("title")} />
      <textarea rows="2" maxlength=${gl} placeholder="Paste an abstract, or type some words" aria-label="Abstract"
        value=${e} onInput=${s("text")} />
    </div>
    ${n.edits.paper&&m`
      <${_l} subject=${n} />
      ${!n.isHidden&&m`<${or} subject=${n} />`}
      <${er} subject=${n} />`}`}function yl({subject:n}){let{edits:t,facts:e}=n,s=t.without(r=>r[0]==="paper"||r.includes(st,1)),o=(!t.paper||cr(n))&&e.examples?.length?e.examples:[],i=r=>oe(s.withPaper(r.title,Yn(n,r).words));return m`
    <p class="actions starts unsaved">
      ${o.length>0&&m`
        <span class="actions examples">
          <span class="faint">Try</span>
          ${o.map(r=>m`<${D} change=${i(r)}>${r.label}<//>`)}
        </span>`}
      ${t.paper&&m`<${D} class="plain discard" change="${s.change}&node=&source=">Discard<//>`}
    </p>`}function _l({subject:{nodes:n,edits:t}}){let e=t.paper?.words??[],s=t.wordsOf(st,e),o=e.length-s.length,i=e.length?R(e.length,"word"):"none of these words";return m`
    <p class="chips known">
      <span class="faint">${`${n.title} knows ${i}${o>0?` (${o} switched off)`:""}${s.length?":":"."}`}</span>
      ${s.map(r=>m`<span class="chip">${r}</span>`)}
    </p>`}function vl({facts:n,trace:t,head:e,edits:s}){if(n.leadsWithK)return n.effect||t.edges.isComplete.every(Boolean)?[{name:"effect",title:"The whole graph",View:ji}]:[];let[o,i]=[e==="mean"?{head:1}:{},s.paper?{node:st,source:""}:{}];return[{name:"why",title:"Edge",View:qi},n.equations&&{name:"equation",title:"Equation",View:bl,opening:o},t.pass&&n.hasWords&&{name:"words",title:"Words",View:Zi},n.canEditLinks&&{name:"what-if",title:"What if",View:Qi},t.pass&&n.canWrite&&{name:"write",title:"Write y\
our own",View:lr,opening:i}].filter(Boolean)}function hr({subject:n}){let t=vl(n),e=t.find(({name:s})=>s===n.stage.value("at"))??t[0];return!e||n.isHidden&&e.name!=="write"?null:m`
    <div class="tabs unsaved" hidden=${t.length<2}>
      ${t.map(({name:s,title:o,opening:i})=>m`
        <${D} class="" change=${I({at:s,...i})} aria-pressed=${s===e.name}>${o}<//>`)}
    </div>
    <div class="panel ${e.name}" key=${e.name}><${e.View} subject=${n} /></div>`}function bl({subject:n}){return m`
    ${n.head==="mean"&&m`<p>Each head has its own numbers. <${D} class="plain" change="head=1">Show head 1<//></p>`}
    <${ks} subject=${n} />`}var xl=.2,kl=.95;function Jn(n){return[Sl(n),dr(n.neighbourhood)].filter(Boolean).join(" ")}function dr({root:n}){return n===null?"":`Its root path bypasses attention, and gives ${B(n,0)} of the output.`}function Sl(n){let{neighbourhood:t,nodes:e}=n,{all:s,uniform:o}=t;if(!s.length)return`No edge leads into this ${e.noun}, so it aggregates nothing in this layer.`;if(!t.kept.length)return"This head is switched off, so it sends nothing.";let[i]=s,r=s.find(u=>!u.isLoop),[a,c]=[E(i.weight),R(s.length,
"edge")];if(!t.attention.scores)return`These weights are fixed, not learnt: the largest, ${a}, goes to ${n.name(i)}.`;let h=s.filter(u=>u.weight>=kl*i.weight),[l,d]=[`Of its ${c} it attends most to`,`where uniform is ${E(o)}`],f=`${E(h.at(-1).weight)} to ${a}`,p=`${l} ${n.name(i)}: an attention weight of ${a}, ${d}.`;return s.length===1?p=`It attends only to ${n.name(i)}, so there is no choice to make.`:i.weight-s.at(-1).weight<xl*o?p=`It attends to its ${c} almost uniformly: every attention wei\
ght is close to ${E(t.total/s.length)}.`:h.length>1?p=`${l} ${h.length}, about equally: attention weights of ${f}, ${d}.`:i.isLoop&&r.isKept&&(p=`${l} itself (${a}), then to ${n.name(r)} (${E(r.weight)}).`),[p,ur(t),mr(n)].filter(Boolean).join(" ")}function pr(n){let{neighbourhood:t,nodes:e,node:s,k:o}=n,{all:i,kept:r}=t;if(!i.length||!r.length||!t.attention.scores)return Jn(n);let a=i.filter(d=>!d.isKept),c=R(i.length,"edge"),h=[`It keeps ${r.length} of its ${c}.`];r.length>o?h[0]=`Each head ke\
eps ${o} of its ${c}; between them they keep ${r.length}.`:a.length||(h[0]=`It has ${c} and loses none.`);let l=a.filter(({source:d})=>e.labels[d]>=0&&e.labels[d]!==e.labels[s]);return a.length&&e.labels[s]>=0&&h.push(`Of the ${a.length} dropped, ${l.length} came from another class.`),[...h,ur(t),mr(n),dr(t)].filter(Boolean).join(" ")}function fr(n){let{places:t,nodes:e}=n,s=t.map(r=>new Set(n.neighbourhoodOf(r).kept.map(({source:a})=>a))),o=[...s[0]].filter(r=>s.every(a=>a.has(r)));if(!o.length)
return`These ${t.length} have no source in common.`;let i=o.slice(0,2).map(r=>`\u201C${rt(e.label(r),50)}\u201D`);return o.length>2&&i.push(`${o.length-2} more`),`${t.length===2?"Both":`All ${t.length}`} attend to ${$s(i)}.`}function ur({all:n,uniform:t}){let e=n.filter(r=>r.origin===ot),s=e.reduce((r,a)=>r+a.weight,0);if(!e.length)return"";let[o,i]=[R(e.length,"false link"),B(e.length*t,0)];return`In all, ${B(s,0)} goes to its ${o}; uniform weights would give ${i}.`}function mr({neighbourhood:n}){
if(Math.abs(n.total-1)<.005)return"";let t=n.headsOff?"a head that is off counts as 0":"this model does not renormalise what top-K keeps";return`The weights sum to ${E(n.total,2)}, since ${t}.`}var Ol=n=>m`<${Gn(n.subject)?Gi:Ml} ...${n} />`,gr=Pt(Ol,n=>Gn(n)?zi(n):n.places.length>1?fr(n):n.facts.leadsWithK?pr(n):Jn(n));function Ml({block:n,subject:t}){let{stage:e,places:s,nodes:o,facts:i,isHidden:r}=t,a=e.value("map")==="true"?"map":e.value("list")==="true"?"list":"near",[c,h]=[H(null),H(a)];K(()=>{h.current=a});let l=a==="near"?s.map(f=>Is(t,f)):[],d=(f,p)=>{let u=$=>c.current?.pointOf($,f.frame),g=p?{isHidden:r}:Ps(t);a==="near"?f.show(l[p],{...g,enterFrom:h.current==="map"?u:null}):
a==="map"&&h.current==="near"&&f.leave(u)};return m`
    <div ...${P(n)} data-mode=${a} data-at=${e.value("at")}
      onPointerOver=${e.value("at")==="equation"?xs:null}>
      <div class="main">
        <p class="drawn">${t.caption}</p>
        <${Al} subject=${t} isShown=${a==="map"} handle=${c} />
        <div class=${z({"pictures-of-nodes":!0,several:s.length>1})}>
          ${s.map((f,p)=>m`
            <section>
              ${s.length>1&&m`<b class="title">${o.label(f)}</b>`}
              <${It} version="${t.key} ${a}" draw=${u=>d(u,p)}
                wheel=${!i.leadsWithK} onLink=${u=>t.addLink(u)} />
            </section>`)}
        </div>
        ${a==="list"&&m`<${Vi} subject=${t} />`}
      </div>
      ${a==="near"&&m`<${Xt} descriptions=${l} isHidden=${r} />`}
      <div class="side">
        <${yt} subject=${t} />
        <${hr} subject=${t} />
        ${a==="near"&&m`<${El} subject=${t} />`}
      </div>
    </div>`}function Al({subject:n,isShown:t,handle:e}){let{stage:s,trace:o,layer:i,head:r,nodes:a,isHidden:c,facts:h}=n,[l,d]=[H(n),H(void 0)];l.current=n;let f=()=>l.current.places.map($=>l.current.nodes.ids[$]),p=$=>l.current.addLink($),{root:u,drawing:g}=dt(($,y)=>new Rt($,s,y,f,p));return Dn(t?o:void 0),K(()=>{if(e.current=g.current,!t)return;let $=[o.key,i,r].join();if(d.current?.key!==$&&o.isWhole){let _=Fi(n),b=h.leadsWithK?Hi($,_,o):zn($,_,o.edges);d.current={key:$,trace:o,ink:b}}let y=d.
current?.trace.nodes.key===a.key?d.current:{trace:o},w=s.value("colour");g.current.showTrace(y.trace,f(),{colour:w,ink:c?void 0:y.ink})}),m`<div class="scene" ref=${u} onDblClick=${()=>s.go("map=")} />`}function El({subject:n}){let{root:t,drawing:e}=dt((s,o)=>new Ws(s,o));return K(()=>e.current.show(n.nodes,n.node)),m`
    <div class="inset">
      <button class="unsaved" ref=${t} data-go="map=true&list=" title="Show the whole graph" aria-label="Go out to the map" />
    </div>`}var $r=10,Tl=8,Ll=16,[Nl,Qn,Cl]=[41,6,6];function Vs({trace:n,node:t,facts:e},s){let o=new Wt(n,t,s,"mean"),{all:i,attention:r,uniform:a}=o,c=U(e.heads[s-1],1),h=new Map(i.map(g=>[g,Math.max(...c.map($=>_t(r,g.row,$).weight))])),l=g=>h.get(g)??0,d=i.toSorted((g,$)=>Number($.isLoop)-Number(g.isLoop)||l($)-l(g)),f=o.inStillOrder(d.slice(0,$r)),p=Math.max(Math.min(2*a,1),...f.map(l)),u=c.filter(g=>n.droppedHeads.has(`${s},${g}`));return{layer:s,heads:c,off:u,attention:r,edges:f,rest:d.slice($r),top:p}}
function ie({facts:n,id:t},{layer:e,head:s,source:o="",list:i}){let[r,a]=n.equations?["arithmetic",s==="mean"?1:s]:["explore",s];return I({page:"attention",view:r,node:t,at:"",map:"",layer:e,head:a,source:o,list:i||""})}function Zn({subject:n,spokes:t,head:e,isWritten:s,isAlone:o}){let{nodes:i,node:r,isHidden:a}=n,{layer:c,heads:h,off:l,attention:d,edges:f,rest:p,top:u}=t,g=f.length+ +(p.length>0),$=e==="mean"?l.length===h.length:l.includes(e),y=s&&g>Tl,w=L=>[Math.sin(2*Math.PI*L/g),-Math.cos(2*
Math.PI*L/g)],_=(L,F=y?.85:1)=>w(L).map(v=>50+Nl*F*v),b=(L,F)=>{let[v,S]=w(L),[x,M]=y?_(L):_(L,.58),C=Math.abs(v)>.1&&Math.abs(v)<.6?.3*Math.sign(v):0,G=y?Math.sign(S):0;return m`
      <text class="weight" x="${x}%" y="${M+G*Qn}%" dx="${C}em" dy="${.35+.5*G}em">
        ${a?"?":E(F,2)}
      </text>`},k=({row:L,source:F,isLoop:v,origin:S},x)=>{let{weight:M,isKept:C}=_t(d,L,e),[[G,Q],Z,T]=[_(x),i.ids[F],C&&!a],Y=T?`${(.4+Cl*M/u).toFixed(2)}%`:1,kt=z({spoke:!0,inked:T,dashed:!C&&!a});return m`
      <g class=${kt} data-id=${Z} data-go=${o?ie(n,{layer:c,head:e,source:Z}):void 0}>
        <line x1="50%" y1="50%" x2="${G}%" y2="${Q}%" stroke-width=${Y} />
        <circle class=${v?"own":""} cx="${G}%" cy="${Q}%" r="${Qn}%" fill=${i.colour(F)}
          data-go=${o&&!v?I({node:Z,source:""}):void 0} />
        ${s&&!v&&!o&&m`<text class="number" x="${G}%" y="${Q}%" dy="0.35em">${to(t,x)}</text>`}
        ${s&&(C||a)&&b(x,M)}
        ${s&&m`<title>${v?"Itself":i.label(F)}${S===ot?" (a false link)":""}</title>`}
      </g>`},[N,A]=_(f.length);return m`
    <${D} class="star" change=${ie(n,{layer:c,head:e})}
      title="Layer ${c}, ${e==="mean"?"mean of the heads":`head ${e}`}">
      <svg>
        ${f.map(k)}
        ${p.length>0&&m`
          <g class="spoke rest">
            <line x1="50%" y1="50%" x2="${N}%" y2="${A}%" /><circle cx="${N}%" cy="${A}%" r="${Qn}%" />
            ${s&&b(f.length,V(p.map(({row:L})=>_t(d,L,e).weight)))}
          </g>`}
        <circle class="own" cx="50%" cy="50%" r="8%" fill=${i.colour(r)} />
      </svg>
      ${$&&m`<b class="off">off</b>`}
    <//>`}function to({edges:n},t){return n[0].isLoop?t:t+1}function qs({subject:n,spokes:t,isWritten:e,chosen:s,beside:o}){let i=t.heads.length,r=h=>Math.min(i,Math.ceil(Math.sqrt(h*i))),a=e&&!n.isHidden&&n.trace.rootShares(t.layer,n.node),c={"--tall":r(.5),"--square":r(1),"--wide":r(2),"--flat":r(8)};return m`
    <div class=${z({stars:!0,many:i>Ll})} style=${c}>
      ${t.heads.map(h=>m`
        <div class=${z({head:!0,chosen:h===s})}>
          <span class="caption">${e?`Head ${h}`:h}</span>
          <${Zn} subject=${n} spokes=${t} head=${h} isWritten=${e} />
          ${o?.(h)}
          ${a&&m`<span class="caption root">root path ${B(a[h],0)}</span>`}
        </div>`)}
    </div>`}function js({subject:{nodes:n,node:t,trace:e,isHidden:s},layers:o,children:i}){let r=o.some(({heads:d,off:f,edges:p,attention:u})=>d.some(g=>!f.includes(g)&&p.some(({row:$})=>!_t(u,$,g).isKept))),a=!s&&o.some(({layer:d})=>e.rootShares(d,t)),c=o.some(({edges:d})=>d[0]?.isLoop),h=Math.max(0,...o.map(d=>d.rest.length)),l=o.some(({attention:d})=>d.scores)?"more attention":"more weight";return m`
    <p class="legend">
      <span class="itself"><${X} colour=${n.colour(t)} />this ${n.noun}${c&&" (also its own neighbour)"}</span>
      ${!s&&m`<span><i class="edge" />thicker: ${l}</span>`}
      ${!s&&r&&m`<span><i class="dashed" />dropped by top-K</span>`}
      ${h>0&&m`<span><i class="dot rest" />${h} more, together</span>`}
      ${a&&m`<span>root path: the share of the output that goes around the edges</span>`}
      ${i}
    </p>`}var[Il,_r]=[10,128],Pl={GAT:"a graph attention network",GATv2:"a graph attention network","C-GAT":"a constrained graph attention network",GCN:"a graph convolutional network"},vr=Pt(Fl,Rl);function Rl({nodes:n,facts:t,k:e}){let{noun:s,featureNoun:o,title:i,total:r}=n,a=`${t.model}, ${Pl[t.model]??"a graph neural network"},`,c=`the ${R(r,s)} of the data set \u201C${i}\u201D`,h=n.classes.length?`sorts ${c} into ${n.classes.length} classes`:`describes ${c}`,l=`${a} ${h}: it mixes each ${s}'s ${o} wi\
th those of linked ${s}s`;if(!t.hasScores||t.network?.scoring==="uniform")return`${l}, using fixed weights.`;let[d]=t.heads,f=d>1?`learns ${d} ways to weigh them (its heads)`:"learns how to weigh them";return e===1/0?`${l}, and ${f}.`:`${l}, ${f}, and keeps only the best K=${e}${d>1?" in each":""}.`}function Dl(n,t){let{pass:e}=n.trace;return e?{values:e.hidden(t,n.node),isJoined:e.layer(t).concat}:eo(n)?.layers[t-1]}function eo({stage:n,parts:t,trace:e,id:s}){let o=n.part(t.outputs);return o?.id===
s&&e.outcome?o:void 0}function Fl({block:n,subject:t}){let{stage:e,parts:s,facts:o,nodes:i,isHidden:r}=t,a=o.heads.length,c=Math.max(1,Math.min(t.layer,a-1)),h=Math.min(c+1,a),l=w=>!s.layers||e.part(s.layers[w-1]),[d,f]=[c,h].map(w=>l(w)&&Vs(t,w)),p=c<a||n.has_dense_ends,u=p&&!r?Dl(t,c):void 0,g=u&&Wl(t,c,u),$=(w,_,b)=>w<=_&&m`<${wr} change="layer=${b}" text=${w===_?`Layer ${w}`:`Layers ${w} to ${_}`} />`,y=n.has_dense_ends&&m`<${wr} text="Dense layer" />`;return m`
    <div ...${P({...n,isStale:n.isStale||!d||!f})}>
      <${yt} subject=${t} withPrediction=${!1} />
      <div class="network">
        <div class="way">
          <${Hl} subject=${t} />
          ${y}${$(1,c-1,c-1)}
          ${d&&m`<${yr} subject=${t} spokes=${d} cells=${g} showsEach />`}
          ${p&&m`<${Kl} subject=${t} layer=${c} cells=${g} />`}
          ${h>c&&f&&m`<${yr} subject=${t} spokes=${f} />`}
          ${$(h+1,a,h)}${y}
          ${i.classes.length>0&&m`<${Bl} subject=${t} />`}
        </div>
      </div>
      <${js} subject=${t} layers=${[d,f].filter(Boolean)}>
        ${g&&m`<span class="signs"><i class="square plus" />above 0<i class="square minus" />below 0</span>`}
        <span class="faint hint unsaved">Click any part to open its arithmetic.</span>
      <//>
      <div class="aside"><${Ot} block=${n.aside} /></div>
    </div>`}function ze({name:n,title:t,note:e,change:s,children:o}){return m`
    <i class="onward">→</i>
    <section class=${n} data-go=${s}>
      <p class="heading" title=${e}><${D} class="step" change=${s}>${t}<//><span class="caption">${e}</span></p>
      <div class="content">${o}</div>
    </section>`}function wr({text:n,change:t}){return m`<i class="onward">→</i><${t?"button":"span"} class="fold" data-go=${t}>${n}<//>`}function Hl({subject:n}){let{nodes:t,node:e,id:s,facts:o,words:i,trace:r}=n,a=I({page:"attention",view:"explore",node:s,at:"words",list:""}),c=r.pass?r.pass.rows.get(e)??r.network.row(e):eo(n)?.input;if(t.hasWords||i.length){let l=c?`it has ${c.columns.length} of ${o.features.toLocaleString("en-US")}`:"";return m`
      <${ze} name="inputs" title=${t.hasWords?"Words":"Input"} note=${l} change=${a}>
        <p class="chips">
          ${i.map(d=>m`<span class="chip" title=${d}>${d}</span>`)}
          ${!i.length&&m`<span class="faint">It has no word with a name.</span>`}
        </p>
      <//>`}let h=new Float32Array(Math.min(o.features,_r));for(let l of U(c?.columns.length??0))h[c.columns[l]]=c.values[l];return m`
    <${ze} name="numbers" title="Input" note=${br(h.length,o.features)} change=${a}>
      ${c&&m`<span class="cells">${xr(h,h)}</span>`}
    <//>`}var br=(n,t)=>`${n<t?`${n} of `:""}${R(t,"number")}`;function xr(n,t){let e=Math.max(...t.map(Math.abs))||1;return Array.from(n,s=>m`<i class=${s<0?"minus":""} style=${de(s/e)} />`)}function Wl(n,t,{values:e,isJoined:s}){let o=s?n.facts.heads[t-1]:1,i=e.length/o,r=Math.min(i,Math.ceil(_r/o));return{parts:o,draw:c=>m`
    <${D} class="cells" change=${ie(n,{layer:t,head:c,list:!0})} title="The sums of head ${c}">
      ${xr(e.subarray((c-1)*i).subarray(0,r),e)}
    <//>`,note:br(o*r,e.length)}}function yr({subject:n,spokes:t,cells:e,showsEach:s}){let{layer:o,heads:i,edges:r}=t,a=s&&i.length>1,c=i.length>1?"mean":1,h=o===1?"weighs the neighbours":`reaches ${o} links away`,l=a?`each of ${i.length} heads ${h}`:`${h}; mean of ${i.length} heads`,d=r.length?i.length>1?l:h:"no edge leads here",f=n.isHidden?0:n.trace.rootShares(o,n.node)?.[0]??0,p=e?.parts===i.length?e.draw:void 0;return m`
    <${ze} name=${z({layer:!0,several:a})} title="Layer ${o}" note=${d}
      change=${ie(n,{layer:o,head:c})}>
      ${a?m`<${qs} subject=${n} spokes=${t} beside=${p} />`:m`<${Zn} subject=${n} spokes=${t} head=${c} isWritten isAlone />`}
      ${f>0&&m`<p class="caption root">root path ${B(f,0)}</p>`}
    <//>`}function Kl({subject:n,layer:t,cells:e}){let s=ie(n,{layer:t,head:1,list:!0}),o=e?.note??(n.isHidden?"?":"not known");return m`
    <${ze} name="numbers output" title=${e&&e.parts>1?"Joined":"Features"} note=${o} change=${s}>
      ${e&&U(e.parts,1).map(e.draw)}
    <//>`}function Bl({subject:n}){let{nodes:t,node:e,trace:s,facts:o,isHidden:i,showsAll:r}=n,a=eo(n)?.probabilities,c=a?U(a.length).map($=>[$,a[$]]):s.likeliest(e),h=i?c.toSorted(($,y)=>$[0]-y[0]):c.toSorted(($,y)=>y[1]-$[1]),l=h.slice(0,r?void 0:Il).sort(($,y)=>$[0]-y[0]),d=t.classes.length-l.length,f=$=>i?"?":B($),p=([$,y])=>{let w=!i&&$===h[0][0];return m`
      <div class=${z({class:!0,best:w})} title=${t.classes[$]}>
        <span class="label"><${X} colour=${t.palette[$]} />${t.classes[$]}</span>
        ${w&&m`<${vs} nodes=${t} node=${e} predicted=${$} />`}
        <span class="probability">${f(y)}</span>
        <span class="track">
          <i class="bar" style=${{width:i?0:`${100*y}%`,background:t.palette[$]}} />
        </span>
      </div>`},u=ie(n,{layer:o.heads.length,head:"mean",list:!0}),g=c.length?"a probability for each":"not known under this K";return m`
    <${ze} name="classes" title="Class" note=${g} change=${u}>
      ${l.map(p)}
      ${c.length>0&&d>0&&m`
        <${D} class="class faint" change="all=true">
          <span class="label">${d} more</span>
          <span class="probability">${f(Math.max(0,1-V(l.map(([,$])=>$))))}</span>
        <//>`}
    <//>`}var[Ul,zl]=[12,200],Gl=1.1,kr=Pt(Vl,jl);function Vl({block:n,subject:t}){let{heads:e,facts:s,isHidden:o,neighbourhood:i,stage:r}=t,a=r.value("list")==="true"?Xl:ql;return m`
    <div ...${P(n)}>
      <${yt} subject=${t} />
      ${i.all.length>0&&m`<${a} subject=${t} />`}
      ${e>1&&s.canDropHeads&&!o&&m`<${Jl} subject=${t} />`}
    </div>`}function ql({subject:n}){let{nodes:t,layer:e,head:s,heads:o}=n,i=Vs(n,e),r=({source:c,isLoop:h,origin:l},d)=>!h&&m`
    <${D} class="" change=${I({node:t.ids[c],source:""})} title=${t.label(c)}>
      <b>${`${to(i,d)} `}</b><${X} colour=${t.colour(c)} title=${t.className(c)} />
      ${l===ot&&m`<b class="added">${"\u2715 false "}</b>`}${t.label(c)}
    <//>`,a=new Map(i.edges.map(({source:c})=>[t.className(c),t.colour(c)]));return m`
    <${qs} subject=${n} spokes=${i} chosen=${o>1&&s} isWritten />
    <p class="sources">${i.edges.map(r)}</p>
    <${js} subject=${n} layers=${[i]}>
      ${[...a].map(([c,h])=>m`<span><${X} colour=${h} />${c}</span>`)}
    <//>`}function Sr({neighbourhood:{all:n,attention:t},heads:e}){return U(e,1).map(s=>{let o=n.map(a=>({edge:a,weight:_t(t,a.row,s).weight})),[i,r]=o.sort((a,c)=>c.weight-a.weight);return i?.weight>(r?.weight??0)?i:void 0})}function jl(n){let{neighbourhood:t,heads:e,layer:s}=n,{all:o,attention:i,uniform:r}=t;if(o.length<2)return`With ${R(o.length,"edge")}, no head has a choice to make.`;if(e===1)return`Layer ${s} has only one head.`;if(n.neighbourhoodOf(n.node,"mean").isOff)return"Every head o\
f this layer is switched off.";if(!i.scores)return"These weights are fixed, not learnt.";let a=Sr(n),c=f=>a.filter(p=>p?.edge===f).length,h=o.filter(c).sort((f,p)=>c(p)-c(f)||f.source-p.source);if(!h.length)return"In every head, the largest attention weight is shared by several edges.";let d=[`The largest attention weight goes to ${h[0].isLoop?"its self-loop":n.name(h[0])} in ${c(h[0])} of the ${e} heads.`];return h.length>1&&d.push(`The other heads have ${R(h.length-1,"other favourite")}.`),a.every(
f=>f&&f.weight<=Gl*r)&&d.push("But no head goes a tenth above the uniform weight."),d.join(" ")}function Xl({subject:n}){let{neighbourhood:t,heads:e,nodes:s,node:o,layer:i,trace:r,showsAll:a,isHidden:c}=n,{all:h,attention:l,uniform:d,total:f}=t,p=Sr(n),u=e>1?["mean",...U(e,1)]:[1],g=(v,S)=>_t(l,v.row,S),$=h.toSorted((v,S)=>g(S,"mean").weight-g(v,"mean").weight||v.source-S.source),y=[...new Set([...p.flatMap(v=>v?.edge??[]),...$])],w=y.slice(0,Math.max(a?zl:Ul,e)),_=y.slice(w.length),b=u.filter(v=>n.
neighbourhoodOf(o,v).isOff),k=l.scores?d:f/h.length,N=r.rootShares(i,o),A=!c&&u.some(v=>!b.includes(v)&&w.some(S=>!g(S,v).isKept)),L=(v,S)=>{let{weight:x,isKept:M}=g(v,S);if(c)return m`<i class="cell">?</i>`;if(!M)return m`<i class="cell faint">${b.includes(S)?"off":"\u2013"}</i>`;let C={cell:!0,minus:x<k,leader:S!=="mean"&&p[S-1]?.edge===v};return m`<i class=${z(C)} style=${de((x/(k||1)-1)/2)}>${E(x)}</i>`},F=v=>v.map(S=>m`<td><i class="cell">${c?"?":S}</i></td>`);return m`
    <div class="body spread" style=${{"--rows":1+w.length+ +(_.length>0)+ +!!N}}>
      <table class="grid heads" style=${{"--columns":u.length}}>
        <thead>
          <tr>
            <th class="faint name">Attends to</th>
            ${u.map(v=>m`
              <th>
                <${D} class="" change=${I({head:v})} aria-pressed=${v===n.head}>
                  ${v==="mean"?"Mean":`Head ${v}`}
                <//>
              </th>`)}
          </tr>
        </thead>
        <tbody>
          ${t.inStillOrder(w).map(v=>m`
            <tr>
              <${_s} nodes=${s} edge=${v}
                change=${v.isLoop?void 0:I({node:s.ids[v.source],source:""})} />
              ${u.map(S=>m`<td>${L(v,S)}</td>`)}
            </tr>`)}
          ${_.length>0&&m`
            <tr class="faint">
              <td class="name"><${D} class="" change="all=true">${_.length} more, together<//></td>
              ${F(u.map(v=>E(V(_.map(S=>g(S,v).weight)))))}
            </tr>`}
          ${N&&m`
            <tr class="root">
              <td class="name">Root path's share of the output</td>
              ${F(u.map((v,S)=>B(N[S],0)))}
            </tr>`}
        </tbody>
      </table>
    </div>
    <p class="caption">
      ${`Violet is above the ${l.scores?"uniform":"mean"} weight of ${E(k)}, and teal below it. `}
      Each head's largest is in bold.${A&&" A dash is an edge that top-K drops."}
    </p>`}function*Yl({runner:n,k:t,layer:e,heads:s},o){let i=yield*(yield*n.once(o,t)).accuracy(),r=[];for(let a of U(s,1)){let c=yield*n.once(new $t([...o.list,["head",`${e}`,`${a}`]]),t);r.push(i-(yield*c.accuracy()))}return r}function Jl({subject:n}){let{layer:t,heads:e,edits:s,trace:o,facts:i,parts:r,k:a}=n,c=s.without(([u])=>u==="head"),h=o.pass&&!i.isLive&&[r.outcome,c.change,a,t].join(),l=lt(h,()=>Yl(n,c))??i.losses?.[t],d=u=>l?.[u-1]||0,f=U(e,1).sort((u,g)=>d(g)-d(u)),p=Math.max(.02,...f.
map(u=>Math.abs(d(u))));return m`
    <div class="ranking-of-heads">
      <b>Accuracy lost without each head</b>
      <p class="caption">In points, on validation nodes.</p>
      <div class="shares">
        ${f.map(u=>m`
          <${ys} label="Head ${u}" isOn=${!o.droppedHeads.has(`${t},${u}`)}
            change=${n.changeTo(s.plus("head",t,u))} />
          <${he} share=${d(u)} largest=${p} text=${l?gt(100*l[u-1],1):"\u2026"} />`)}
      </div>
      <p class="caption unsaved">Click a head to switch it off.</p>
    </div>`}function Or({block:n}){let t=W(),e=H(n.nodes);e.current=t.nodes(n.nodes);let{root:s,drawing:o}=dt((i,r)=>new Rt(i,t,r,()=>e.current));return K(()=>{let i=t.part(n.ink),r=i&&(i.ink??=Wi(n.ink,i)),a=t.value("colour")??n.colour;o.current.show(n.parts,e.current,{colour:a,marks:n.marks,ink:r})}),m`<div ...${P(n)}><div class="scene" ref=${s} /></div>`}var Ql=3;function so({stage:n,parts:t,trace:e,facts:s}){let o=e.pass&&n.part(t.initial);if(!o)return;let i=()=>Object.entries(o).map(([r,{levels:a,step:c}])=>[r,Float32Array.from(new Int8Array(a),h=>h*c)]);return e.network.untrained??=new Lt(s.network,Object.fromEntries(i()),e.network.features),e.pass.untrained??=new Nt(e.network.untrained,e.edges,e.pass)}function Zl({stage:n,node:t,nodes:e,layer:s,heads:o,trace:i},r){let[a,c]=[i.edges.offsets[t],i.edges.offsets[t+1]],h=new Set(i.edges.source.slice(
a,c)).add(t),l=U(e.ids.length).filter(u=>!h.has(u)),d=U(Math.min(Ql,l.length)).flatMap(u=>l.splice(Math.floor(Ks(t,Kt(n),u)*l.length),1)),{scores:f,kept:p}=r.attention(s,t);return{scores:f.subarray(a*o,c*o),kept:p.subarray(a*o,c*o),negatives:d.map(u=>e.tag(u)),negativeScores:d.flatMap(u=>r.pairScores(s,u,t))}}function Xs(n,t){let{stage:e,parts:s,trace:o,nodes:i,node:r,layer:a,heads:c,neighbourhood:h}=n,l=t?so(n):o.pass;if(t&&l&&!l.network.isLazy&&!l.isWhole)return;let d=!o.pass&&e.part(t?s.initial:
s.samples),f=d&&d.id===n.id&&d.layer===a&&d.draw===Kt(e),p=l?Zl(n,l):f&&d;if(!p)return;let u=_=>_*c+Number(n.head)-1,g=_=>[Tt,qt].includes(o.split[_])?i.labels[_]:-1,$=_=>Math.min(g(_),g(r))<0?"unknown":g(_)===g(r)?"same":"other",y=h.inStillOrder(h.all).map(_=>{let b=u(_.row-o.edges.offsets[r]);return{...i.tag(_.source),kind:$(_.source),score:p.scores[b],isLoop:_.isLoop,isDropped:!(t?p.kept[b]:_.isKept),isTraining:o.split[_.source]===Tt,origin:_.origin}}),w=(_,b)=>({..._,kind:"negative",score:p.
negativeScores[u(b)]});return y.concat(p.negatives.map(w))}var Ys={class:[({kind:n})=>n==="same",({kind:n})=>n==="other"],graph:[({kind:n,isLoop:t})=>!t&&(n==="same"||n==="unknown"),({kind:n})=>n==="negative"]};function Js({stage:n,facts:t},e,s){let o=t.margins.sizes[s],[i,r]=Ys[s].map(g=>e.filter(g).sort(($,y)=>$.score-y.score));if(!i.length||!r.length)return;let[a,c]=[0,0];for(let{score:g}of i){for(;c<r.length&&r[c].score+o<=g;)c++;a+=c}let[h,l]=[i[0],r[r.length-1]],d=i.find(({id:g})=>g===n.value(
"source"))??h,f=r.find(({id:g})=>g===n.value("against"))??l,p=Math.max(0,f.score+o-d.score),u=d===h&&f===l;return{margin:o,total:i.length*r.length,met:a,better:d,worse:f,term:p,isWorst:u}}var[Mr,th]=[5,150],eh=6,sh=[["same","Neighbours of the same class"],["unknown","Neighbours, with a class held out or unknown"],["other","Neighbours of another class"],["negative","Negative samples (non-neighbours)"]],nh={kind:"Choice",label:"Training",parameter:"untrained",options:Object.entries({true:"Before",false:"After"}),value:"false",help:"Before training, the network has the random parameters of this run's seed."};function oh(n){let[t,e]=[n.reduce((h,l)=>Math.min(h,l)),n.reduce((h,l)=>Math.
max(h,l))],s=(e-t||1)/eh,o=10**Math.floor(Math.log10(s)),i=o*([1,2,5].find(h=>h*o>=s)??10),[r,a]=[Math.floor(t/i),Math.floor(e/i)+1];return{ticks:U(a-r+1,r).map(h=>Number((h*i).toPrecision(6))),shareOf:h=>(h/i-r)/(a-r)}}var no=n=>`${(100*n).toFixed(2)}%`;function Ar({subject:n,points:t,otherPoints:e=[],isUntrained:s,pairs:o,loss:i}){let{stage:r,isHidden:a,trace:c,facts:h,neighbourhood:l}=n,d=e.filter(({score:v})=>Number.isFinite(v)),f=({kind:v,score:S})=>S+((v==="other"?h.margins?.sizes.class:v===
"negative"&&h.margins?.sizes.graph)||0),{ticks:p,shareOf:u}=oh([0,...t.concat(d).flatMap(v=>[v.score,f(v)])]),g=new Map(s?[]:d.map(({id:v,score:S})=>[v,S])),$=a?void 0:o[i],y=Object.values(o).flatMap(v=>v?[v.better,v.worse]:[]),w=v=>({left:no(u(v))}),_=(v,S)=>({...w(Math.min(v,S)),width:no(Math.abs(u(S)-u(v)))}),b=v=>{let x=[i,"class","graph"].find(M=>o[M]&&Ys[M].some(C=>C(v)));return x&&I({loss:x,[Ys[x][1](v)?"against":"source"]:v.id})},k=v=>m`
    <i key=${v.id} class=${z({point:!0,hollow:v.isDropped})} data-go=${b(v)}
      title="${v.name} (${v.label}): ${E(v.score)}" style=${{...w(v.score),color:v.colour}} />`,N=v=>{let[S,x]=[v===$?.better?"j":v===$?.worse?"k":"",g.get(v.id)];return m`
      <div key=${v.id} class=${z({row:!0,chosen:S})} data-id=${v.id} data-go=${b(v)}>
        <${b(v)?"button":"span"} class="source" title=${v.name}>
          <b class="letter">${S}</b>
          ${v.origin===ot&&m`<small class="added">✕ false </small>`}${v.isLoop?"Itself":v.name}
        <//>
        <span class="score">${a?"?":E(v.score)}</span>
        <span class="along">
          ${!a&&x!==void 0&&m`<i class="trail" style=${_(x,v.score)} />`}
          ${!a&&k(v)}
        </span>
      </div>`},A=([v,S])=>{let x=t.filter(T=>T.kind===v),M=new Set([...y.filter(T=>T.kind===v),...x]),C=new Set([...M].slice(0,x.length>Mr+1?Mr-1:void 0)),G=x.filter(T=>!C.has(T)),Q=G.filter((T,Y)=>Y%Math.ceil(G.length/th)===0),Z=v==="negative"&&(c.pass||r.host.hasPython);return m`
      <section class=${v} hidden=${!x.length} style=${{flexGrow:C.size+1+ +(G.length>0)}}>
        <p class="heading">
          <b>${S}</b>
          ${Z&&m`<${D} class="act unsaved" change="draw=${Kt(r)+1}&loss=graph&against=">Draw again<//>`}
        </p>
        ${x.filter(T=>C.has(T)).map(N)}
        ${G.length>0&&m`
          <div class="row rest">
            <span class="source faint">${G.length.toLocaleString("en-US")} more${Q.length<G.length&&`, ${Q.length} of them drawn`}</span>
            <span class="score" /><span class="along">${!a&&Q.map(k)}</span>
          </div>`}
      </section>`},L=(v,S,x,M)=>{let C=no(u((S+x)/2));return m`
      <p class=${v}><i style=${_(S,x)} /><b style=${{left:C,translate:`-${C}`}}>${M}</b></p>`},F=$?$.worse.score+$.margin:0;return m`
    <div class="main score-axis">
      <div class="plot">
        <div class="rows">${sh.map(A)}</div>
        <div class="guides">${$&&[$.better,$.worse].map(({score:v})=>m`<i style=${w(v)} />`)}</div>
        <div class="foot">
          <div class="when"><${Ds} block=${nh} /><span class="faint">Attention score e</span></div>
          <div class="along">
            <div class="gap">
              ${$&&L("bracket",$.worse.score,F,`margin m = ${$.margin}`)}
              ${$&&$.term>0&&L("missing",$.better.score,F,`missing: ${E($.term)}`)}
              ${$&&!$.term&&L("spare",F,$.better.score,`met, with ${E($.better.score-F)} to spare`)}
            </div>
            <p class="ticks faint">${p.map(v=>m`<span style=${w(v)}>${String(v).replace("-","\u2212")}</span>`)}</p>
          </div>
        </div>
      </div>
      <p class="legend">
        <span>${n.caption}${s&&", before training"}</span>
        ${!a&&t.some(({isDropped:v})=>v)&&m`<span><i class="point hollow" />${l.isOff?"this head is switched off":"dropped by top-K"}</span>`}
        ${!a&&g.size>0&&m`<span><i class="trail" />moved by training</span>`}
        <span class="faint unsaved hint">Colour is the class. Click a row to choose a pair.</span>
      </p>
    </div>`}var Er={class:{title:"Class loss",wish:"A neighbour j of the same class should outscore a neighbour k of another class by the margin m.",none:"There is no pair here, since that needs neighbours of both kinds."},graph:{title:"Graph loss",wish:"A neighbour j should outscore a random non-neighbour k by m, unless j is known to be of another class.",none:"There is no pair here, since that needs such a neighbour and a non-neighbour."}},be=Object.keys(Er),Tr=Pt(ah,ih),oo=({stage:n})=>n.value("untrained")===
"true";function ih(n){let t=Xs(n,oo(n)),e=Lr(n,t);if(e||!t)return e||"Working out the scores\u2026";let s=be.map(o=>{let i=Js(n,t,o);return i?`the ${o} margin is met by ${i.met.toLocaleString("en-US")} of ${R(i.total,"pair")}`:`the ${o} margin has no pair here`});return`${oo(n)?"Before":"After"} training, ${s.join(", and ")}.`}function Lr({trace:n,stage:t,nodes:e},s){return s?.some(({score:o})=>!Number.isFinite(o))?"This network's scores overflow before training.":s||n.pass||t.host.hasPython?"":
`This page cannot run the network, so it holds these scores only for the ${e.noun} that it opens on.`}function rh(n){let t=so(n);lt(t&&!t.network.isLazy&&!t.isWhole&&n.trace.key,function*(){yield*t.complete(),t.isWhole=!0})}function ah({block:n,subject:t}){rh(t);let e=oo(t),[s,o]=[Xs(t,e),Xs(t,!e)],i=Gt(s&&{subject:t,points:s,otherPoints:o,isUntrained:e});if(Lr(t,s))return m`<div ...${P(n)}><p><${D} change="untrained=&draw=&node=">Show what it has<//></p></div>`;let r=P({...n,isStale:n.isStale||
!s});if(!i)return m`<div ...${r} />`;let{subject:a}=i,c={class:Js(a,i.points,"class"),graph:Js(a,i.points,"graph")},h=be.find(l=>l===a.stage.value("loss"))??be.find(l=>c[l])??"class";return m`
    <div ...${r}>
      <${yt} subject=${a} withPrediction=${!1} />
      <${Ar} ...${i} pairs=${c} loss=${h} />
      <div class="formula">
        <div class="equations">
          <small class="faint aside">Below, i is this ${a.nodes.noun}, and e<sub>ij</sub> is its attention score for j.</small>
          ${be.map(l=>m`<${ch} subject=${a} loss=${l} pairs=${c[l]} isShown=${l===h} />`)}
          <${lh} facts=${a.facts.margins} />
        </div>
      </div>
    </div>`}function ch({subject:n,loss:t,pairs:e,isShown:s}){let{isHidden:o,facts:i,trace:r,node:a,nodes:c}=n,{hinge:h,weights:l}=i.margins,{title:d,wish:f,none:p}=Er[t],u=e&&{worse:E(e.worse.score),margin:String(e.margin),better:E(e.better.score),term:E(e.term)},g=r.split[a]===Tt&&e?.better.isTraining&&e.worse.isTraining,$=[Tt,qt].includes(r.split[a]),y=`There is no pair here, since this ${c.noun}'s class is held out or unknown.`,w=`This pair is not in the loss, which knows only the classes of\
 training ${c.noun}s.`;return m`
    <section class=${z({loss:!0,[t]:!0,shown:s,missed:e?.term})} data-go=${e&&`loss=${t}`}>
      <p class="heading">
        <${e?"button":"span"} aria-pressed=${e&&s}><b>${d}</b><//>
        ${e?.isWorst&&m`<small class="faint">the worst pair</small>`}
        ${e&&!e.isWorst&&m`<${D} class="plain unsaved" change="loss=${t}&source=&against=">Show the worst pair<//>`}
      </p>
      <p class="wish">${f}</p>
      <p class="hinge">${h.slice(0,u&&!o?void 0:1).map(_=>m`<${bs} mathml=${_} texts=${u} />`)}</p>
      ${!e&&m`<small class="faint">${$||t==="graph"?p:y}</small>`}
      ${e&&t==="class"&&l.class>0&&!g&&m`<small class="faint aside">${w}</small>`}
    </section>`}function lh({facts:{sizes:n,usualSizes:t,weights:e,total:s}}){let o=be.filter(r=>!e[r]),i=[o.length<2&&"Each added loss is the mean over all pairs, heads and layers.",o.length===2&&"This run used neither loss. It is held to C-GAT's margins, so that the two compare.",o.length===1&&`This run did not use the ${o[0]} loss, and is held to C-GAT's margin for it.`,be.some(r=>n[r]!==t[r])&&`The margins are this run's own. GAT is held to ${t.class} and ${t.graph}.`];return m`
    <section class="total">
      <b>Training minimised</b>
      <${bs} mathml=${s} />
      <small class="faint">${i.filter(Boolean).join(" ")}</small>
    </section>`}var Dt=class{static key=()=>null;constructor(t,e,s,o){this.root=t,this.stage=e,this.signal=s,this.block=o,this.start(),at(t,s,()=>this.draw()),s.addEventListener("abort",()=>e.replace.answer(void 0))}start(){}follow(){}draw(){}};function Ge(n){function t({block:e}){let s=W(),{root:o,drawing:i}=dt((r,a)=>new n(r,s,a,e));return K(()=>{i.current.block=e,i.current.follow()}),m`<div ref=${o} ...${P(e)} />`}return({block:e})=>m`<${t} key=${JSON.stringify(n.key(e))} block=${e} />`}function Qs(n,{classes:t,
palette:e}){t.forEach((s,o)=>{let i=O("span",n);O("i",i,{className:"dot"}).style.background=e[o],i.append(s)})}var Nr=1.9,hh=900,io=class extends we{reveal(){}drawSelection(t,e){let{painter:s,theme:o}=this,{spread:i,firstSpread:r}=this.paint;Object.assign(t,{strokeStyle:o.text,lineWidth:1.5});for(let[a,c]of[[r,[4,4]],[i,[]]])t.setLineDash(c),t.beginPath(),t.arc(...s.onScreen(0,0),a/Nr*s.scaleX,0,2*Math.PI),t.stroke();super.drawSelection(t,e)}};function dh({points:n,extents:t},e){let s=n.length/t.length,[o,i,r]=[Math.floor(e),Math.ceil(e),e%1],a=(c,h)=>{let l=n[c*s+h]/127-1;return l*Math.abs(l)*t[c]/Nr};return new Float32Array(
s).map((c,h)=>(1-r)*a(o,h)+r*a(i,h))}var Zs=class extends Dt{static key=({graph:t,titles:e,clouds:s})=>[t,e,s];start(){this.lanes=O("div",this.root,{className:"lanes"}),this.legend=O("p",this.root,{className:"legend"}),this.signal.addEventListener("abort",()=>cancelAnimationFrame(this.gliding)),this.build(et.of(this.stage.part(this.block.graph)))}follow(){let{stage:t,block:e}=this,s=et.of(t.part(e.graph)),o=t.part(e.clouds[0]).spreads.map((r,a)=>String(a+1)),i=t.position("depth",o,e.depth);(St()||
this.position===void 0||t.preview?.name==="depth")&&(this.position=i),this.glide(s,i,o.length,performance.now())}glide(t,e,s,o){cancelAnimationFrame(this.gliding);let i=performance.now(),r=(i-o)/hh*s;this.position=Math.min(Math.max(e,this.position-r),this.position+r),this.show(t),this.root.dataset.still=this.position===e,this.position!==e&&(this.gliding=requestAnimationFrame(()=>this.glide(t,e,s,i)))}show(t){let{stage:e,block:s,position:o}=this,{isMember:i}=e.part(s.members),r=t.places.get(e.nodes(
[])[0])??t.places.get(s.node),a=t.ids.length<t.total?`${t.ids.length.toLocaleString("en-US")} are drawn. `:"",c=i[r]?"":`The ringed ${t.noun} is in another component.`;this.views.forEach(({scene:h,figure:l,outline:d,look:f},p)=>{let u=e.part(s.clouds[p]),g=dh(u,o);i.forEach((w,_)=>w||_===r||g.fill(NaN,2*_,2*_+2));let $=u.spreads[Math.round(o)],y=[s.clouds[p],o,r].join();l.textContent=`spread ${E($,2)}`,h.update({...d,xy:g,digest:y,sample:a+c},{...f,spread:$,firstSpread:u.spreads[0],digest:y,nodesDigest:y},
[{place:r,x:g[2*r],y:g[2*r+1]}])}),this.root.dataset.drawn=Math.round(o)+1}build(t){let{stage:e,block:s}=this,o=t.ids.length,i={colour:Int32Array.from(t.labels,a=>a<0?t.classes.length:a),palette:t.palette,facts:[{label:"Class",text:a=>t.className(a)}],legend:[]};this.views=s.titles.map((a,c)=>{let h=O("section",this.lanes),l=O("p",h,{className:"heading"});O("b",l,{textContent:a}),O("span",l,{className:"outcome",textContent:s.accuracies[c]});let d=`${E(e.part(s.clouds[c]).spreads[0],2)} in layer \
1`,f=O("b",l,{className:"figure"});O("span",l,{className:"faint",textContent:d});let p=O("div",h,{className:"scene"}),u=({node:y})=>e.go(I({node:y,source:""})),g=p.view=new io(p,this.signal,u);at(g.stage,this.signal,()=>g.draw());let $={ids:t.ids,key:`${t.key} cloud`,source:[],target:[],offsets:new Int32Array(o+1),name:y=>t.label(y),label:`The features under ${a}`,radius:Math.min(.62/Math.sqrt(o),.04)};return{scene:g,figure:f,outline:$,look:i}});let r=t.classes.length&&t.labels.includes(-1);Qs(this.
legend,{...t,classes:r?[...t.classes,"unlabelled"]:t.classes});for(let[a,c]of Object.entries({circle:"the spread","circle earlier":"in layer 1"})){let h=O("span",this.legend,{textContent:c});h.prepend(O("i",h,{className:a}))}}};var Cr=.9,ro=32,ph=[1,4,12,32],fh={light:["#e9dfb4","#f0a868","#d0507a","#6d28d9","#1c0b45"],dark:["#33364a","#6d3fc4","#d0507a","#f7a75c","#fdf6c3"]};function uh(n){let t=n.map(e=>[1,3,5].map(s=>parseInt(e.slice(s,s+2),16)));return Array.from({length:ro},(e,s)=>{let o=s/(ro-1)*(n.length-1),[i,r]=[t[Math.floor(o)],t[Math.ceil(o)]];return`rgb(${i.map((a,c)=>Math.round(a+(r[c]-a)*(o%1)))})`})}function*mh(n,t,{k:e,hidden:s},o){let i=new Nt(n,t,{k:e??1/0});for(let r of i.complete()){if(r){let{hidden:a,
width:c}=i.layer(r),h=new Int16Array(a.length);for(let l=0;l<a.length;l+=c){let d=32767/(Math.sqrt(pt(a,l,a,l,c))||1/0);for(let f=0;f<c;f++)h[l+f]=Math.round(a[l+f]*d)}if(o.push(h),r>2&&(i.layers[r-2]=null),r===s)return}yield}}var tn=class extends Dt{start(){this.lanes=O("div",this.root,{className:"lanes"}),this.legend=O("p",this.root,{className:"legend"}),this.directions=new Map,this.signal.addEventListener("abort",()=>this.directions.forEach(({task:t})=>t.cancel()))}follow(){let{stage:t,block:e}=this,
s=et.of(t.part(e.parts.graph));String(e.lanes.map(({key:f})=>f))!==String(this.views?.map(({lane:f})=>f))&&this.build();let o=s.places.get(t.nodes([])[0])??s.places.get(e.node),i=Array.from({length:e.lanes[0].hidden},(f,p)=>String(p+1)),r=Math.round(t.position("depth",i,e.depth));this.wanted=r+1;let a=getComputedStyle(this.root).color.match(/\d+/g)[0]>128,c=uh(fh[a?"dark":"light"]),{component:h}=t.part(e.parts.components),l=Uint8Array.from(h,f=>f!==h[o]),d=e.lanes.map((f,p)=>{let u=f.similarity?
r:Math.min(r,this.run(f).length-1),g=this.cosines(f,s,o,u),{map:$,share:y}=this.views[p];if(y.ariaBusy=!g||u<r,y.textContent=g?`at layer ${u+1} so far\u2026`:"running\u2026",!g)return;let w=Uint8Array.from(g,b=>Math.round(Math.max(b,0)*(ro-1)));if($.showShades(s,o,{colour:w,palette:c,square:l,cosines:g,digest:[f.key,o,u,a].join()}),u<r)return;let _=g.filter(b=>b>Cr).length/g.length;return y.textContent=`${B(_,0)} above ${Cr}`,_});this.writeLegend(s,c,l.reduce((f,p)=>f+p,0)),t.replace.answer(d.includes(
void 0)?`Running ${R(r+1,"layer")}\u2026`:this.describe(s,r+1,d)),this.root.dataset.drawn=r+1}describe({noun:t},e,[s,o]){let[i,r]=this.block.lanes,c=`${`After ${R(e,"layer")} of ${i.title}`}, ${B(s,0)} of all ${t}s have almost the same features as the ringed one.`;if(!r)return c;if(!r.isControl)return`${c} Under ${r.title}, ${B(o,0)} do.`;let h=s>.5&&o<s/2?" So message passing has made them alike.":"";return`${c} Without links, ${B(o,0)} do.${h}`}cosines(t,e,s,o){let i=e.ids.length;if(t.similarity)
return e.ids[s]===this.block.node?this.stage.part(t.similarity).cosines.subarray(o*i,(o+1)*i):void 0;let r=this.run(t)?.[o],a=r?.length/i;return r&&Float32Array.from({length:i},(c,h)=>pt(r,h*a,r,s*a,a)/32767**2)}run(t){let{stage:e}=this;if(!this.directions.has(t.key)){let[s,o,i]=[t.parameters,this.block.parts.features,t.edges].map(l=>e.part(l));wt(i);let r=[],a=[...ph],c=mh(new Lt(t.network,s,o),i,t,r),h=()=>{let l=r.length>=a[0]&&a.shift(),d=r.length>=this.wanted&&this.views.some(({lane:f,share:p})=>f===
t.key&&p.ariaBusy==="true");(l||d)&&this.follow()};this.directions.set(t.key,{done:r,task:new le(c,()=>this.follow(),h)})}return this.directions.get(t.key).done}build(){let t=this.block.lanes.map(({key:e})=>e);for(let[e,{task:s}]of this.directions)t.includes(e)||(s.cancel(),this.directions.delete(e));this.lanes.replaceChildren(),this.views=this.block.lanes.map(({key:e,title:s})=>{let o=O("section",this.lanes),i=O("p",o,{className:"heading"});O("b",i,{textContent:s});let r=O("b",i,{className:"fig\
ure"}),a=O("div",o,{className:"scene"});return{lane:e,share:r,map:new Rt(a,this.stage,this.signal,()=>[])}})}writeLegend({noun:t},e,s){if(this.legendShown===`${e} ${s}`)return;this.legendShown=`${e} ${s}`,this.legend.replaceChildren();let o=O("span",this.legend,{className:"ramp",textContent:`Cosine with the ringed ${t}: 0 or less`}),i=O("span",o);for(let a of e)O("i",i).style.background=a;if(o.append("1"),!s)return;let r=O("span",this.legend);O("i",r,{className:"square"}),r.append(`Squares: ${s.
toLocaleString("en-US")} in other connected components, which no message reaches`)}};var gh=12,en=class extends Dt{static key=({film:t,lanes:e})=>[t,e];start(){this.lanes=O("div",this.root,{className:"lanes"}),this.legend=O("p",this.root,{className:"legend"}),this.film=this.stage.part(this.block.film),this.views=this.block.lanes.map(t=>this.build(this.stage.part(t))),Qs(this.legend,this.film)}follow(){let{film:t}=this;this.theme=ge(this.root),this.frame=this.stage.position("step",t.steps,this.block.step),this.draw()}build(t){let e=O("section",this.lanes),s=O("p",e,{className:"he\
ading"});O("b",s,{textContent:t.title});let o=O("span",s,{className:"caption"}),i=O("div",e,{className:"pictures"}),[r,a]=["The graph","The embedding"].map(c=>O("canvas",i,{role:"img",ariaLabel:`${c} under ${t.title}`}));return O("p",e,{className:"faint",textContent:`${t.about} ${this.film.sample}`}),{lane:t,caption:o,map:r,embedding:a}}draw(){let{film:t}=this;if(!t||!this.root.offsetWidth)return;let e=Math.round(this.frame);for(let{lane:s,caption:o,map:i,embedding:r}of this.views){o.textContent=
s.captions[e];let a=this.between(s.rgb);this.scatter(vt(i),t.xy,a,4);let c=vt(r),h=this.drawCorners(c);this.scatter(c,this.between(s.embedding).map(l=>l/127.5-1),a,h)}this.root.dataset.drawn=t.steps[e]}between(t){let e=t.length/this.film.steps.length,[s,o,i]=[Math.floor(this.frame)*e,Math.ceil(this.frame)*e,this.frame%1],r=new Float32Array(e);for(let a=0;a<e;a++)r[a]=t[s+a]+(t[o+a]-t[s+a])*i;return r}scatter(t,e,s,o){let{width:i,height:r}=t.canvas,a=i/t.width,c=t.getImageData(0,0,i,r),h=new Uint32Array(
c.data.buffer),l=Math.min(i,r)/2-o*a,d=Math.min(Math.max(.62*l/Math.sqrt(e.length/2),1.6*a),4*a);for(let f=0;f<e.length/2;f++){let[p,u]=[i/2+e[2*f]*l,r/2-e[2*f+1]*l],g=4278190080|s[3*f+2]<<16|s[3*f+1]<<8|s[3*f];for(let $=Math.ceil(u-d);$<=u+d;$++){let y=Math.sqrt(Math.max(d**2-($-u)**2,0));h.fill(g,$*i+Math.ceil(p-y),$*i+Math.floor(p+y)+1)}}t.putImageData(c,0,0)}drawCorners(t){let{corners:e,classes:s,palette:o}=this.film,{size:i,font:r,text:a,ground:c,grey:h}=this.theme;t.font=`${i}px ${r}`;let l=s.
length>gh?[]:s.map(w=>$h(w)),d=l.map(w=>Math.max(...w.map(_=>t.measureText(_).width))),[f,p]=[t.width/2,t.height/2],u=d.map((w,_)=>(f-w/2)/Math.abs(e[2*_])),g=Math.min(f-18,p-(l.length?20+2*i:18)),$=Math.max(Math.min(g,...u.map(w=>w-11)),g/2),y=(w,_)=>[f+e[2*w]*($+_),p-e[2*w+1]*($+_)];return t.strokeStyle=h,t.beginPath(),s.forEach((w,_)=>t.lineTo(...y(_,0))),t.closePath(),t.stroke(),s.forEach((w,_)=>{t.fillStyle=o[_],t.beginPath(),t.arc(...y(_,11),6,0,2*Math.PI),t.fill()}),Object.assign(t,{fillStyle:a,
strokeStyle:c,lineWidth:4,lineJoin:"round",textAlign:"center"}),l.forEach((w,_)=>{let[b,k]=y(_,11),N=e[2*_+1]>0?k-10-(w.length-1)*i:k+7+i;w.forEach((A,L)=>{t.strokeText(A,b,N+L*i),t.fillText(A,b,N+L*i)})}),Math.min(f,p)-$}};function $h(n){let[t,...e]=n.split(" ");return(n.length>10&&e.length?[t,e.join(" ")]:[n]).map(s=>rt(s,14))}var[Ir,wh,ao]=[0,1,2],Pr=["#8b93a355","#8b5cf6","#e69f00"];function yh(n,t){let e=wt(n),s=new Int32Array(e.length-1).fill(-1),[o,i]=[[t],[]];s[t]=0;for(let r of o){i[s[r]]=(i[s[r]]??0)+1;for(let a=e[r];a<e[r+1];a++)s[n.source[a]]>=0||(s[n.source[a]]=s[r]+1,o.push(n.source[a]))}return{hops:s,counts:i}}var sn=class extends Dt{start(){this.map=new Rt(O("div",this.root,{className:"scene"}),this.stage,this.signal,()=>[])}follow(){let{stage:t,block:e}=this,[s,o]=[et.of(t.part(e.parts.graph)),t.part(e.
parts.edges)],i=(e.reach?void 0:s.places.get(t.nodes([])[0]))??s.places.get(e.node),r=Number(t.value("reach")??e.hops),{hops:a,counts:c}=t.part(e.reach)??yh(o,i),h=Uint8Array.from(a,p=>p<0||p>r?Ir:p<r?wh:ao),l=["out of reach","reached earlier",`${R(r,"hop")} away`];this.map.draw(s,o,e.parts.graph+e.parts.edges,[s.ids[i]],{colour:h,palette:Pr,large:h.map(p=>p!==Ir),square:h.map(p=>p===ao),facts:[{label:"Hops",text:p=>a[p]<0?"never arrives":a[p]}],legend:l.map((p,u)=>({label:p,colour:Pr[u],mark:u===
ao?"square":void 0})),nodesDigest:[e.parts.edges,i,r].join()});let d=c.slice(0,r+1).reduce((p,u)=>p+u),f=r<c.length-1||d===s.total?"":" No number of hops reaches the others.";t.replace.answer(`With ${R(r,"layer")}, the ringed ${s.noun} can hear from ${R(d,s.noun)}, itself included. That is ${B(d/s.total)} of the graph.${f}`),this.root.dataset.drawn=r}};var xe=[..."ABCDEFGHIJKL"],Bt=4,on=9.9,Yt=30,_h=["w","w_target","a","a_source","a_target"],Ut=(n,t,e)=>Math.min(Math.max(n,t),e),re=(n,t,e=2)=>Number(Ut(n,-t,t).toFixed(e)),co=(n,t)=>[n,t].sort().join(""),Rr=n=>n.split(",").map(Number);function Ve({defaults:n,grammar:t},e){let s={};for(let g of`${n}/${e}`.split("/").filter(Boolean)){let[$,y=""]=g.split(/:(.*)/s);if(!Object.hasOwn(t,$))throw new SyntaxError(`A board has no part '${rt($,20)}'. Its 12 nodes are A to L.`);if(!new RegExp(`^(${t[$].pattern}\
)$`).test(y))throw new SyntaxError(`${$} must be ${t[$].meaning}.`);s[$]=y}let o={};for(let g of xe.filter($=>(s[$]??"none")!=="none")){let[$,y,w,..._]=Rr(s[g]);o[g]={features:[$,y],label:w,place:_}}let{scoring:i,k:r,softmax:a,attend:c,target:h,source:l}=s,d=s.links==="none"?[]:s.links.split(","),f=[...d.join(""),h,l].find(g=>!o[g]);if(f)throw new SyntaxError(`The board has no node ${f}.`);let p=[...new Set(d.filter(([g,$])=>g!==$).map(([g,$])=>co(g,$)))],u=Object.fromEntries(_h.map(g=>[g,Rr(s[g])]));
return{nodes:o,links:p,parameters:u,scoring:i,k:r,softmax:a,attend:c,layers:Number(s.layers),target:h,source:l}}function Dr({nodes:n,links:t,parameters:e,layers:s,...o}){let i=a=>a?[...a.features,a.label,...a.place]:"none",r={...Object.fromEntries(xe.map(a=>[a,i(n[a])])),links:t.length?[...t].sort():"none",...e,...o,layers:Math.ceil(s)};return Object.entries(r).map(([a,c])=>`${a}:${c}`)}function Fr(n,t){let e=new Set(Dr(t));return Dr(n).filter(s=>!e.has(s)).join("/")}var J=n=>Object.keys(n.nodes).
sort(),Mt=(n,t,e)=>n.links.includes(co(t,e));function Jt(n){let t=[];for(let e of J(n)){let s=t.filter(o=>n.attend==="all"||o.some(i=>Mt(n,e,i)));t=[...t.filter(o=>!s.includes(o)),[...s.flat(),e]]}return t}var At=(n,t,e)=>({...n,nodes:{...n.nodes,[t]:{...n.nodes[t],...e}}}),qe=(n,t,e,s)=>({...n,parameters:{...n.parameters,[t]:n.parameters[t].map((o,i)=>i===e?s:o)}});function rn(n,t){let e=[n.source,...J(n)].find(s=>Mt(n,t,s));return{...n,target:t,source:e??t}}function an(n,t,e){let s=co(t,e),o=n.
links.includes(s)?n.links.filter(i=>i!==s):[...n.links,s];return{...n,links:o,target:t,source:e}}function lo(n,t){let e=xe.find(c=>!n.nodes[c]),s=Object.values(n.nodes),o=c=>c.flatMap(h=>c.map(l=>[h,l])),[i,r]=[s.map(c=>c.features),s.map(c=>c.place)],a=nn(o([-3,-2,-1,0,1,2,3]),i);return t??=nn(o([5,20,35,50,65,80,95]),r),rn(At(n,e,{features:a,label:1,place:t}),e)}function nn(n,t){let e=([s,o])=>Math.min(...t.map(i=>Math.hypot(i[0]-s,i[1]-o)));return n.reduce((s,o)=>e(o)>e(s)?o:s)}function Hr(n){
let{[n.target]:t,...e}=n.nodes,s={...n,nodes:e,links:n.links.filter(o=>!o.includes(n.target))};return rn(s,J(s)[0])}var Wr={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]};function ke(n,t,e){function s(o){if(o.button||!o.isPrimary||o.target instanceof HTMLInputElement)return;let i=o.currentTarget,r=new AbortController,a,c=(h,l)=>i.addEventListener(h,l,{signal:r.signal,capture:!0});i.setPointerCapture(o.pointerId),c("pointermove",({clientX:h,clientY:l,pointerId:d})=>{let f=[h-o.clientX,l-o.clientY];(a!==void 0||Math.hypot(...f)>5)&&d===o.pointerId&&t(a=n(f))}),c("pointerup",()=>a!==void 0&&e(
a)),c("pointercancel",()=>t(void 0)),c("click",h=>{a!==void 0&&(h.preventDefault(),h.stopImmediatePropagation())}),c("lostpointercapture",()=>setTimeout(()=>r.abort()))}return{onPointerDown:s}}function Se(n){function t(e){!Wr[e.key]||e.altKey||e.metaKey||(e.preventDefault(),n(Wr[e.key]))}return{onKeyDown:t,"data-arrows":!0}}var je=.05;function Xe(n,t){let e=J(t),s=e.map(l=>e.filter(d=>l===d||t.attend==="all"||Mt(t,l,d))),o=U(e.length+1).map(l=>s.slice(0,l).flat().length),i={source:s.flat().map(l=>e.indexOf(l)),offsets:o},r=new Nt(vh(n,t),i,{k:Number(t.k)||1/0});Array.from(r.complete());let a=l=>Object.fromEntries(e.map((d,f)=>[d,l(f)])),c=l=>a(d=>[l[2*d],l[2*d+1]]),h=r.layers.findIndex(({hidden:l})=>!l.every(Number.isFinite));return r.layers.slice(0,h+1||void 0).map(({z:l,zTarget:d,scores:f,kept:p,weights:u,hidden:g},$)=>{
let y=w=>({score:f?.[w],weight:u[w],isKept:!!p[w]});return{input:c($?r.layers[$-1].hidden:r.network.features.values),messages:c(l),queries:c(d),edges:a(w=>Object.fromEntries(s[w].map((_,b)=>[_,y(o[w]+b)]))),output:c(g)}})}var cn=(n,t)=>Xe(n,t).at(-1);function vh(n,t){let[e,s]=[J(t),U(Math.ceil(t.layers))],o={scoring:t.scoring,renormalize:!0,skipsSoftmax:t.softmax==="off",scaling:{},layers:s.map(()=>({heads:1,channels:2,concat:!1}))},i={};for(let r of n.scorings[t.scoring].parameters){let a=t.parameters[r];
for(let c of s)i[`layers.${c}.${r}`]=a.length===4?[a[0],a[2],a[1],a[3]]:a}return new Lt(o,i,{offsets:U(e.length+1).map(r=>2*r),columns:Int32Array.from(e.flatMap(()=>[0,1])),values:Float64Array.from(e.flatMap(r=>t.nodes[r].features))})}var ft=n=>!!jt(n.scoring).score,ut=n=>ft(n)&&n.softmax==="on",ae=n=>String(n.parameters.w)==="1,0,0,1",bt=(n,t)=>V(Object.values(n.edges[t]).map(({weight:e})=>e)),Et=(n,t)=>Math.hypot(n[0]-t[0],n[1]-t[1]),Ye=n=>n.every(t=>Math.abs(t)<=Bt);function ln(n,t){let e=Jt(
n).flatMap(s=>s.flatMap(o=>s.map(i=>Et(t[o],t[i]))));return Math.max(...e)}function hn(n,t){let e=J(n),s=i=>e.filter(r=>n.nodes[r].label!==n.nodes[i].label),o=e.flatMap(i=>s(i).map(r=>t.edges[i][r]?.weight??0));return V(o)/V(e.map(i=>bt(t,i)))}var bh=1,ho=.01,xh=[.04,.02,.1,.3],kh=60,po=n=>n.length?V(n)/n.length:0;function fo(n,t){let[{edges:e}]=Xe(n,{...t,attend:"all",k:"all",layers:1}),[s,o,i]=[J(t),[],[]];for(let r of s){let a=(d,f)=>Math.max(0,e[r][f].score+bh-e[r][d].score),c=s.filter(d=>d===r||Mt(t,r,d)),h=s.filter(d=>!c.includes(d)),l=c.filter(d=>t.nodes[d].label!==t.nodes[r].label);for(let d of c.filter(f=>!l.includes(f)))d!==r&&h.length&&o.push(po(h.map(f=>a(d,f)))),i.push(...l.map(f=>a(d,f)))}return[po(o),po(i)]}function dn(n,t){
let e=a=>V(fo(n,a)),s=n.scorings[t.scoring].parameters.flatMap(a=>t.parameters[a].map((c,h)=>{let[l,d]=[ho,-ho].map(f=>e(qe(t,a,h,c+f)));return{name:a,place:h,value:c,slope:(l-d)/(2*ho)}})),o=Math.hypot(...s.map(({slope:a})=>a))||1,i=a=>s.reduce((c,{name:h,place:l,value:d,slope:f})=>qe(c,h,l,re(d-a*f/o,on)),t),r=e(t);return xh.map(i).find(a=>e(a)<r-1e-5)}function*Kr(n,t){let e=dn(n,t);for(let s=0;e&&s<kh;s++)yield e,e=dn(n,e)}var Sh=1e5;function nt(n,t=2){return Number.isFinite(n)?Math.abs(n)<Sh?E(n,t):n.toExponential(1).replace("+","").replace("-","\u2212"):"overflow"}var uo=n=>nt(n).replace(/\.00$|(\.\d)0$/,"$1"),xt=n=>`(${n.map(uo).join(", ")})`;function Br(n,t){let e=t[t.length-1];return Object.values(e.output).flat().every(Number.isFinite)?t.length>1?Mh(n,t):Oh(n,e):`After ${R(t.length,"layer")}, the features have grown too large for the computer's numbers.`}function Oh(n,t){let{target:e}=n,s=Object.values(t.edges[e]).
filter(({isKept:r})=>r),o=`It moves ${e} from ${xt(t.input[e])} to ${xt(t.output[e])}`;if(ut(n)&&s.length===1)return`${o}, which is the only message that ${e} takes.`;if(ut(n))return`${o}, a weighted mean of ${s.length} messages.`;let i=ft(n)?"Without the softmax,":"Under GCN,";return`${o}. ${i} ${e}'s weights add up to ${nt(bt(t,e))}.`}function Mh(n,t){let[e,s]=[t[0].input,t[t.length-1].output].map(r=>ln(n,r)),o=`After ${t.length} layers,`;if(!n.links.length&&n.attend!=="all")return`${o} no two\
 nodes have mixed, because none are linked.`;if(ut(n)&&ae(n)&&s<je){let{length:r}=Jt(n);return`${o} ${r>1?`each of the ${r} connected components`:"the whole graph"} has shrunk to a point.`}let i=`${o} connected nodes are at most ${nt(s)} apart, against ${nt(e)} at first.`;return ut(n)?ae(n)?i:`${i} W also reshapes the plane each time.`:`${i} These weights make a sum, not a mean.`}var Ah=30,Eh=70;function mt({children:n,...t}){return m`<div class="block Button"><button ...${t}>${n}</button></div>`}function zr({setup:n,editor:t,board:e}){let s=(i,r,a,c)=>m`
    <div class="Choice" title=${c?"A GCN has no scores.":""}>
      <span class="label">${i}</span>
      <div class="segments" role="radiogroup" aria-label=${i}>
        ${a.map(([h,l=h])=>m`
          <button role="radio" aria-checked=${!c&&e[r]===h} disabled=${c}
            onClick=${()=>t.commit({...e,[r]:h})}>${l}</button>`)}
      </div>
    </div>`,o=Object.entries(n.scorings).map(([i,{title:r}])=>[i,r]);return m`
    ${s("Score","scoring",o)}
    ${s("Top-K","k",[["all"],["1"],["2"],["3"],["4"]],!ft(e))}
    ${s("Softmax","softmax",[["on"],["off"]],!ft(e))}
    ${s("Attend to","attend",[["neighbours"],["all","every node"]])}`}function Ur({editor:n,label:t,value:e,limit:s,boardWith:o}){let i=ke(([h])=>o(re(e+h/Ah,s,1)),n.preview,n.commit),r=H(null),a=()=>r.current.value===""?e:re(r.current.valueAsNumber,s);K(()=>{(r.current.value===""||a()!==e)&&(r.current.value=e)},[e]);function c(){r.current.value=a(),n.commit(o(a()))}return m`
    <label class="entry" ...${i}>
      <span aria-hidden="true">${uo(e)}</span>
      <input class="unsaved" type="number" step="0.1" min=${-s} max=${s} aria-label=${t} ref=${r}
        onFocus=${()=>r.current.select()} onInput=${()=>n.preview(o(a()))} onChange=${c} />
    </label>`}function Gr({setup:n,editor:t,board:e}){let{target:s}=e,o=(d,f)=>e.parameters[d].map((p,u)=>m`
      <${Ur} editor=${t} label=${f(u)} value=${p} limit=${on}
        boardWith=${g=>qe(e,d,u,g)} />`),i=(d,f,p)=>m`
    <div class="parameter"><i>${d}</i><div class="entries">${f}</div>${p&&m`<small>${p}</small>`}</div>`,r=(d,f,p)=>i(f,o(d,u=>`${f}, row ${1+(u>>1)}, column ${1+u%2}`),p),a=(d,f)=>i(m`a<sub>${f}</sub>`,o(d,p=>`${f?`The ${f}'s a`:"a"}, entry ${p+1}`)),{features:c}=e.nodes[s],h=c.map((d,f)=>m`
    <${Ur} editor=${t} label="Feature ${f+1} of ${s}" value=${d} limit=${Bt}
      boardWith=${p=>At(e,s,{features:c.map((u,g)=>g===f?p:u)})} />`),l=d=>n.scorings[e.scoring].parameters.includes(d);return m`
    <h2>Numbers <small class="unsaved">Drag one sideways, or tap and type.</small></h2>
    <div class="boxes">
      ${r("w","W","makes messages")}
      ${l("w_target")&&r("w_target","W\u2032","for the target")}
      <div class="vectors">
        ${l("a")&&a("a")}
        ${l("a_target")&&a("a_target","target")}
        ${l("a_source")&&a("a_source","source")}
        ${i(m`h<sub>${s}</sub>`,h)}
      </div>
    </div>`}function Vr({setup:n,editor:t,board:e,layers:s}){let o=ct(()=>ft(t.saved)&&!!dn(n,t.saved),[t.saved]);if(!ft(e))return m`<p class="faint">A GCN has no scores, so it has no margin losses.</p>`;let[i,r]=fo(n,e).map(h=>m`<b>${E(h,2)}</b>`),a=t.playing==="learning",c=()=>a?t.commit(e):t.play("learning",Kr(n,e),Eh);return m`
    <p>
      ${"C-GAT's "}<span title="A neighbour should outscore a non-neighbour by 1.">graph loss ${i}</span>${", "}
      <span title="A neighbour of the same class should outscore one of the other class by 1.">class loss ${r}</span>
      <br />Attention to the other class: <b>${B(hn(e,s[0]),0)}</b>
    </p>
    ${(o||a)&&m`<${mt} title="Lower both losses" onClick=${c}>${a?"Stop":"Learn"}<//>`}`}var qr=.01,jr=.095;function Xr({board:n,layer:t},e,s){let o=t.edges[e][s]?.weight??0;return ut(n)?[o>.5,`${e} gives ${s} ${nt(o)}.`]:[!1,"This needs the softmax."]}function Yr({layer:n}){let[t,e]=["A","B"].map(s=>{let o=n.edges[s].C?.weight-n.edges[s].D?.weight;return o>qr?"C":o<-qr?"D":"neither"});return{ofA:t,ofB:e,text:`A prefers ${t}, and B prefers ${e}.`}}function Jr({setup:n,board:t,start:e,layer:s}){let{features:o}=e.nodes.G,i=cn(n,At(t,"G",{features:o})),[r,a]=[Et(t.nodes.G.features,o),Et(
s.output.A,i.output.A)],c=r?`, or ${B(a/r,0)} as far`:"";return{far:r,near:a,text:`G has moved ${nt(r)}, and A ${nt(a)}${c}.`}}var Qr=n=>n.scoring==="dot"&&n.attend==="all"&&n.k==="all"&&ut(n),Th={favoursD:n=>Xr(n,"C","D"),landsLeft:({board:n,layer:{output:t}})=>[!ae(n)&&t.C[0]<-je,`C lands at ${xt(t.C)}.`],blowsUp:({board:n,layer:t})=>[n.softmax==="off"&&!Ye(t.output.A),`A lands at ${xt(t.output.A)}.`],comesBack:({board:n,layer:t})=>[n.softmax==="off"&&Ye(t.output.A),`A's weights add up to ${nt(
bt(t,"A"))}, and A lands at ${xt(t.output.A)}.`],bothPreferD(n){let{ofA:t,ofB:e,text:s}=Yr(n);return n.board.scoring==="gat"?[t==="D"&&e==="D",s]:[!1,"Choose the score GAT."]},disagree(n){let{ofA:t,ofB:e,text:s}=Yr(n);return[["CD","DC"].includes(t+e),s]},collapses({board:n,layer:t}){let e=ln(n,t.output);return!ut(n)||!ae(n)?[!1,"This needs the softmax, and the identity as W."]:[n.links.length>0&&e<je,`Connected nodes are at most ${nt(e)} apart.`]},staysApart({setup:n,board:t}){if(!ut(t)||!ae(t))
return[!1,"This needs the softmax, and the identity as W."];if(!Jt(t).some(o=>o.includes("A")&&o.includes("E")))return[!1,"A and E must stay connected."];let{output:e}=cn(n,{...t,layers:Yt}),s=Et(e.A,e.E);return[Number(t.k)>=2&&s>1,`After 30 layers, A and E are ${nt(s)} apart.`]},turnsAway({board:n,layer:t}){let e=hn(n,t);return[n.k==="all"&&e<.1,`${B(e,0)} goes to the other class.`]},dropsOtherClass({board:n,layer:t}){let e=J(n).flatMap(s=>J(n).filter(o=>t.edges[s][o]?.isKept&&n.nodes[s].label!==
n.nodes[o].label));return[Number(n.k)>=2&&!e.length,`It keeps ${R(e.length,"edge")} between the classes.`]},movesG(n){let{far:t,near:e,text:s}=Jr(n);return[t>=3&&e<jr*t,s]},hearsG(n){let{far:t,near:e,text:s}=Jr(n);return t?[n.board.links.some(([i,r])=>!Mt(n.start,i,r))&&e>=jr*t,s]:[!1,"First drag G away in the feature plane."]},isTransformer({setup:n,board:t}){let e=t.attend==="all"?"every node":"its neighbours",s=t.k==="all"&&ut(t)?"":" It also needs the softmax, and no top-K.";return[Qr(t),`Th\
e score is ${n.scorings[t.scoring].title}, and a node attends to ${e}.${s}`]},queriesF:n=>Qr(n.board)?Xr(n,"A","F"):[!1,"Choose the dot product, and attend to every node."]};function mo(n,t,e,s){let o=J(s).find(i=>!e.nodes[i]);return o?[!1,`This challenge needs node ${o}. Press Undo or Reset.`]:Th[t.check]({setup:n,board:e,start:s,layer:cn(n,e)})}function Zr(n,{scene:t,start:e,saved:s}){let[o,i]=tt({}),[r]=tt(new Set),a=o[t.name]??0,c=t.goals.at(a),h=ct(()=>!!(c&&mo(n,c,s,e)[0]),[c?.check,s]),l=a===t.goals.length-1;return h&&l&&r.add(t.name),{place:a,goal:c,isMet:h,isLast:l,solved:r,moveTo:f=>i({...o,[t.name]:f})}}function ta({setup:n,editor:t,progress:e}){function s({name:i,title:r,goals:a},c){let[h,l]=[i===t.scene.name,e.solved.has(i)];return m`
      <button aria-label=${l?`${r}, solved`:r} aria-pressed=${h} onClick=${()=>h||t.open(i)}>
        <b class=${z({solved:l})}>${l?"\u2713":a.length?c+1:"+"}</b><span>${r}</span>
      </button>`}function o(){e.moveTo(0),t.open(t.scene.name)}return m`
    <div class="scenes unsaved">
      <div class="choices" role="group" aria-label="Scenes">${n.scenes.map(s)}</div>
      <${mt} disabled=${!t.canUndo} onClick=${t.undo}>Undo<//>
      <${mt} onClick=${o}>Reset<//>
    </div>`}function ea({setup:n,editor:t,board:e,progress:s}){let{scene:o,start:i}=t,{goal:r,place:a,isMet:c,isLast:h}=s,[l,d]=tt(!1);if(K(()=>d(!1),[r?.check]),!r)return m`<div class="challenge unsaved"><p>${o.about}</p></div>`;let f=n.scenes[n.scenes.findIndex(({name:w})=>w===o.name)+1];function p(w){let _=w.target.closest(".Playground");h?t.open(f.name):s.moveTo(a+1),_.getBoundingClientRect().top<0&&_.scrollIntoView()}function u(){let w=o.goals.slice(0,a+1).map(({solution:_})=>_);t.commit(Ve(
n,[o.board,...w].join("/")))}let[g,$]=c?[h?"Next scene":"Next",p]:l?["Show me",u]:["Hint",()=>d(!0)],y=l?m`${r.task} <em>${r.hint}</em>`:r.task;return m`
    <div class=${z({challenge:!0,unsaved:!0,met:c})}>
      <p aria-live="polite">
        <b>${c?"\u2713 Done.":`Step ${a+1} of ${o.goals.length}.`}</b>
        ${" "}${c?r.learnt:m`${a===0&&m`<span class="about">${o.about} </span>`}<span class="task">${y}</span>`}
      </p>
      <output aria-live="off">${mo(n,r,e,i)[1]}</output>
      <${mt} class=${c?"primary":""} onClick=${$}>${g}<//>
    </div>`}function go(n,t){let e=t.value("scene"),s=n.scenes.find(r=>r.name===e),o=s??n.scenes[0],i=Ve(n,o.board);try{if(e&&!s)throw new SyntaxError(`There is no scene '${rt(e,20)}'.`);return{scene:o,start:i,saved:Ve(n,`${o.board}/${t.value("board")??""}`),problem:""}}catch(r){if(!(r instanceof SyntaxError))throw r;return{scene:o,start:i,saved:i,problem:r.message}}}function sa(n){let t=W(),e=I({scene:t.value("scene")??"",board:t.value("board")??""}),{scene:s,start:o,saved:i,problem:r}=ct(()=>go(n,t),[e]),
[a,c]=tt(void 0),[h,l]=tt(""),d=H(0),f=H([]).current,p=a??i;function u(){clearInterval(d.current),l(""),c(void 0)}K(()=>u,[e]);function g(w,_=!0){u(),_&&!t.holds(w)&&f.push(e),t.go(w)}let $=w=>I({scene:s.name,board:Fr(w,o)}),y=()=>a?u():g(f.pop()??e,!1);return K(()=>{function w(_){!(_.ctrlKey||_.metaKey)||_.shiftKey||_.key!=="z"||(_.preventDefault(),y())}return addEventListener("keydown",w),()=>removeEventListener("keydown",w)}),{scene:s,start:o,saved:i,problem:r,board:p,playing:h,canUndo:f.length>
0||!!h,undo:y,open:w=>g(I({scene:w,board:""})),commit:w=>g($(w)),choose:w=>g($(w),!!h),preview(w){u(),c(w)},play(w,_,b){let k=p;clearInterval(d.current),l(w),d.current=setInterval(()=>{let{done:N,value:A}=_.next();N?g($(k)):c(k=A)},b)}}}var $o=1.05;function Oe(){let n=H(null),[t,e]=tt({width:300,height:300,em:16});return K(()=>{let s=new AbortController,o=()=>{let{clientWidth:i,clientHeight:r}=n.current;e({width:i,height:r,em:parseFloat(getComputedStyle(n.current).fontSize)})};return o(),at(n.current,s.signal,o),()=>s.abort()},[]),{root:n,...t}}var Je=([n,t])=>({left:`${n}px`,top:`${t}px`}),Me=(n,t,e)=>n.map((s,o)=>s+e*(t[o]-s));function pn({panel:{setup:n,editor:t,board:e},name:s,at:o,about:i,isLit:r,...a}){let{label:c}=e.nodes[s],
h={target:s===e.target,source:s===e.source,lit:r};return m`
    <button class=${z({disc:!0,[`class-${c}`]:!0,...h})} data-node=${s}
      style=${{...Je(o),background:n.colours[c-1]}}
      aria-label=${`${s}, class ${c}${i}`} aria-pressed=${h.target}
      onClick=${()=>t.choose(rn(e,s))} ...${a}>${s}</button>`}function fn({from:n,to:t,width:e,gap:s=0,kind:o}){let i=Et(n,t),[r,a,c]=[i-s,6+1.2*e,3+.8*e];if(!(r>a))return null;let h=Math.atan2(t[1]-n[1],t[0]-n[0])*180/Math.PI;return m`
    <g class="pointer ${o}" transform="translate(${n}) rotate(${h})">
      <line x2=${r-a+1} stroke-width=${e} />
      <polygon points="${r},0 ${r-a},${c} ${r-a},${-c}" />
    </g>`}function na(n){let t=(o,i,r)=>(i[0]-o[0])*(r[1]-o[1])>(i[1]-o[1])*(r[0]-o[0]);function e(o){let i=[];for(let r of o){for(;i.length>1&&!t(i[i.length-2],i[i.length-1],r);)i.pop();i.push(r)}return i.slice(0,-1)}let s=[...n].sort((o,i)=>o[0]-i[0]||o[1]-i[1]);return[...e(s),...e(s.reverse())]}var wo=99,Lh=4,Nh=[[0,-1.9],[0,1.9],[3.4,0],[-3.4,0]],oa=n=>n.map(t=>Math.round(Ut(t,0,wo)));function ia(n){let{editor:t,board:e,layer:s,isHidden:o}=n,{root:i,width:r,height:a,em:c}=Oe(),[h,l]=tt(void 0),{target:d,source:f}=e,p=J(e),[u,g]=[[2.2*c,2*c],[r-4.4*c,a-4*c]],$=A=>e.nodes[A].place.map((L,F)=>u[F]+L/wo*g[F]),y=A=>oa(A.map((L,F)=>(L-u[F])/g[F]*wo));function w(A){function L(v){let S=$(A).map((M,C)=>M+v[C]),x=p.find(M=>M!==A&&Et($(M),S)<2*$o*c);return{other:x,next:x?an(e,A,x):At(e,A,{place:y(
S)})}}let F=v=>oa(e.nodes[A].place.map((S,x)=>S+Lh*v[x]));return{...Se(v=>t.commit(At(e,A,{place:F(v)}))),...ke(L,v=>{l(v?.other),t.preview(v?.next)},v=>{l(void 0),t.commit(v.next)})}}function _([A,L]){let[[F,v],[S,x]]=[$(A),$(L)],[M,C]=L===d?[L,A]:[A,L];return m`
      <g class="link" data-link=${A+L} onClick=${()=>t.choose({...e,target:M,source:C})}>
        <line class="reach" ...${{x1:F,y1:v,x2:S,y2:x}} />${M!==d&&m`<line ...${{x1:F,y1:v,x2:S,y2:x}} />`}
      </g>`}function b(){let[A,L]=$(d),v=Object.keys(s.edges[d]).filter(M=>M!==d).flatMap(M=>[.3,.55,1].map(C=>Me([A,L],$(M),C))),S=Nh.map(([M,C])=>[A+M*c,L+C*c]),x=S.filter(([M,C])=>M>2*c&&M<r-2*c&&C>0&&C<a);return nn(x.length?x:S,v)}let k=Object.entries(s.edges[d]).map(([A,{weight:L,isKept:F}])=>{let v=z({chosen:A===f,dropped:!F&&!o}),S=o?.2:L/bt(s,d)||0,x=o?"?":F?nt(L):"dropped",[M,C]=[$(A),$(d)],G=A===d?b():Me(M,C,.46);return{arrow:m`<${fn} from=${M} to=${C} width=${1.5+.7*c*S} gap=${$o*c+5} kind="weighted ${v}" />`,
label:m`
        <button class="weight ${v}" data-source=${A} style=${Je(G)} aria-label="From ${A} to ${d}: ${x}"
          onClick=${()=>t.choose({...e,source:A})}>${A===d?`itself ${x}`:x}</button>`}});function N({target:A,currentTarget:L,offsetX:F,offsetY:v}){A===L&&p.length<xe.length&&t.commit(lo(e,y([F,v])))}return m`
    <h2>Graph <small class="unsaved">Tap to add. Drag onto a node to link.</small></h2>
    <div class="drawing" ref=${i}>
      <svg onClick=${N}>${e.links.map(_)}${k.map(({arrow:A})=>A)}</svg>
      ${p.map(A=>m`
        <${pn} key=${A} panel=${n} name=${A} at=${$(A)} about="" isLit=${A===h} ...${w(A)} />`)}
      ${k.map(({label:A})=>A)}
    </div>
    <${Ch} ...${n} />`}function Ch({editor:{commit:n},board:t}){let{target:e,source:s}=t,o=J(t),i=o.filter(a=>a!==e&&!Mt(t,e,a)),r=Mt(t,e,s);return m`
    <div class="tray unsaved">
      <${mt} disabled=${o.length===xe.length} onClick=${()=>n(lo(t))}>Add<//>
      <select aria-label="Link ${e} to" value="" disabled=${!i.length}
        onChange=${a=>n(an(t,e,a.target.value))}>
        <option value="" hidden>Link</option>
        ${i.map(a=>m`<option key=${a} value=${a}>${e}–${a}</option>`)}
      </select>
      <${mt} disabled=${!r} onClick=${()=>n(an(t,e,s))}>
        ${r?`Cut ${e}\u2013${s}`:"Cut"}
      <//>
      <${mt} title="Give ${e} the other class"
        onClick=${()=>n(At(t,e,{label:3-t.nodes[e].label}))}>Class<//>
      <${mt} disabled=${o.length===1} onClick=${()=>n(Hr(t))}>Remove ${e}<//>
    </div>`}var Ih=2.4,Ph=3.6,Rh=.62;function ra(n,t){return n<999.5?t?nt(n,n<9.995?2:0):n<.995?nt(n).slice(1):nt(n,n<9.95?1:0):Number.isFinite(n)?n.toExponential(0).replace("+",""):"\u221E"}function aa({editor:n,board:t,layer:e,isHidden:s}){let{root:o,width:i,em:r}=Oe(),a=J(t),c=(i/r-Ph)/a.length>=Ih,h=Se(([f,p])=>{let u=(y,w)=>a[Ut(a.indexOf(y)+w,0,a.length-1)],[g,$]=[u(t.target,p),u(t.source,f)];n.choose({...t,target:g,source:$}),o.current.querySelector(`[data-edge=${g}${$}]`).focus()});function l(f,p){let u=e.
edges[f][p],g=f===t.target&&p===t.source,$=u?s?.1:u.weight/bt(e,f)||0:0,y=u?s?"?":u.isKept?ra(u.weight,c):"\xD7":"";return m`
      <button class=${z({pair:!0,edge:u,chosen:g,dark:$>Rh})} data-edge=${f+p}
        style=${{"--share":$}} tabindex=${g?0:-1} aria-label="From ${p} to ${f}: ${y||"no edge"}"
        onClick=${()=>n.choose({...t,target:f,source:p})}>${y}</button>`}let d=Object.values(e.edges).some(f=>Object.values(f).some(({isKept:p})=>!p));return m`
    <h2>Attention <small>A row is one node's weights.${d&&!s&&" \xD7 is dropped."}</small></h2>
    <div class="cells" ref=${o} style=${{"--nodes":a.length}} ...${h}>
      <div>
        <b />${a.map(f=>m`<b class=${z({chosen:f===t.source})}>${f}</b>`)}
        <span class="sum">sum</span>
      </div>
      ${a.map(f=>m`
        <div key=${f} class=${z({chosen:f===t.target})}>
          <b>${f}</b>${a.map(p=>l(f,p))}
          <span class="sum outcome">${ra(bt(e,f),c)}</span>
        </div>`)}
    </div>`}var Ft=Bt+.4,Dh=30,Fh=400;function Hh(n,t){let e=t.map((s,o)=>Math.abs(s)>Ft?(Ut(s,-Ft,Ft)-n[o])/(s-n[o]):1);return Me(n,t,Math.min(...e))}function Wh({board:n,layers:t},e){let s=[n.nodes[e].features];for(let[o,{input:i,output:r}]of t.entries()){let a=Me(i[e],r[e],Math.min(n.layers-o,1));if(!a.every(Number.isFinite)||(s.push(Hh(i[e],a)),a.some(c=>Math.abs(c)>Ft)))break}return s}function ca(n){let{setup:t,editor:e,board:s,layer:o}=n,{root:i,width:r,height:a,em:c}=Oe(),{target:h}=s,l=J(s),[d,f]=[2.2*
c,1],[p,u]=[r-d-1,a-2.2*c],g=[p/(2*Ft),u/(2*Ft)],$=([T,Y])=>[d+(T+Ft)*g[0],f+(Ft-Y)*g[1]],y=T=>T.map($).join(" ");function w(T){let[Y,kt]=s.nodes[T].features,ce=(Ee,Te)=>At(s,T,{features:[Y+Ee,kt-Te].map(Ea=>re(Ea,Bt,1))});return{...Se(([Ee,Te])=>e.commit(ce(Ee/2,Te/2))),...ke(([Ee,Te])=>ce(Ee/g[0],Te/g[1]),e.preview,e.commit)}}let _=Object.fromEntries(l.map(T=>[T,Wh(n,T)])),b=T=>_[T][_[T].length-1],k=s.layers>1,N=l.filter(T=>o.edges[h][T]?.isKept&&o.messages[T].every(Number.isFinite)),A=N.map(T=>o.
messages[T]),L=k?Jt(s).map(T=>T.map(b)):ut(s)?[A]:[];function F(T){let[Y,kt,ce]=[T===h?"chosen":"",$(_[T][0]),$(b(T))];return k?m`<polyline class="trail ${Y}" points=${y(_[T])} />`:m`<${fn} from=${kt} to=${ce} width=${Y?3:1.5} gap=${Y?3:0} kind=${Y} />`}function v(T){let[[Y,kt],ce]=[$(b(T)),t.colours[s.nodes[T].label-1]];return m`<circle class="end ${T===h?"chosen":""}" cx=${Y} cy=${kt} r=${(k?.4:.3)*c} fill=${ce} />`}let S=N.filter(T=>!k&&Et(o.messages[T],o.input[T])>.3);function x(T){let[Y,kt]=$(
o.messages[T]);return m`<text class="message" x=${Y} y=${kt} dx="-0.3em" dy="0.33em">◆ ${T}</text>`}let[M,C]=$(b(h)),G=m`
    <span class="weight chosen outside outcome"
      style=${Je([Ut(M,d+3.5*c,r-3.5*c),Ut(C-1.3*c,c,u-c)])}>
      to ${xt(o.output[h])}
    </span>`,Q=k?`A dot is its place after ${n.layers.length} layers.`:"Arrows show where nodes land.",Z=[L.length>0&&`shaded: ${k?"each component":`the hull of ${h}'s messages`}`,S.length>0&&"\u25C6 a message, Wh"].filter(Boolean);return m`
    <h2>Features <small>Drag a node. ${Q}</small></h2>
    <div class=${z({drawing:!0,deep:k})} ref=${i}>
      <svg>
        <${Kh} pixelsOf=${$} em=${c} />
        <svg class="outcome" x=${d} y=${f} width=${p} height=${u} viewBox="${d} ${f} ${p} ${u}">
          ${L.map(T=>m`<polygon class="hull" points=${y(na(T))} />`)}
          ${Z.map((T,Y)=>m`<text class="message" x=${d+.3*c} y=${u-(.3+Y)*c}>${T}</text>`)}
          ${S.map(x)}${l.map(F)}${!k&&v(h)}
        </svg>
      </svg>
      ${l.map(T=>m`
        <${pn} key=${T} panel=${n} name=${T} at=${$(_[T][0])}
          about=", features ${xt(_[T][0])}" ...${w(T)} />`)}
      <svg class="over outcome">${k&&[...l.filter(T=>T!==h),h].map(v)}</svg>
      ${!Ye(o.output[h])&&G}
    </div>
    <${Uh} ...${n} />`}function Kh({pixelsOf:n,em:t}){let[[e,s],[o,i],[r,a]]=[-Ft,Ft,0].map(h=>n([h,h])),c=U(2*Bt+1,-Bt).map(h=>{let[[l,d],f]=[n([h,h]),h%2?"":String(h).replace("-","\u2212")];return m`
      <path class=${h?"":"zero"} d="M${l} ${i}V${s}M${e} ${d}H${o}" />
      <text x=${l} y=${s+.9*t}>${f}</text>
      <text x=${e-.6*t} y=${d} dy="0.35em">${f}</text>`});return m`
    <g class="axes">
      ${c}
      <text x=${r} y=${s+1.9*t}>feature 1</text>
      <text transform="translate(${e-1.4*t} ${a}) rotate(-90)">feature 2</text>
    </g>`}function*Bh(n){let t=n.layers<Yt?n.layers:1;for(;t<Yt;)t=Math.min(t+(St()?1:.02+.015*t),Yt),yield{...n,layers:t}}function Uh({editor:n,board:t}){let e=Math.ceil(t.layers),s=n.playing==="layers",o=()=>n.play("layers",Bh(t),St()?Fh:Dh),i=r=>({...t,layers:Number(r.target.value)});return m`
    <div class="tray playing unsaved">
      <${mt} disabled=${e===Yt} onClick=${()=>n.commit({...t,layers:e+1})}>Apply again<//>
      <${mt} onClick=${()=>s?n.commit(t):o()}>${s?"Pause":"Play"}<//>
      <input type="range" aria-label="Layers" data-arrows min="1" max=${Yt} value=${e}
        onInput=${r=>n.preview(i(r))}
        onChange=${r=>n.commit(i(r))} />
      <span class="depth">${R(e,"layer")}</span>
    </div>`}var zh="h, (edges, alpha) = conv(h, edge_index, return_attention_weights=True)",la={gat:{name:"GATConv",options:"add_self_loops=False",copies:{"lin.weight":"w",att_src:"a_source",att_dst:"a_target"}},gatv2:{name:"GATv2Conv",options:"add_self_loops=False",copies:{"lin_l.weight":"w","lin_r.weight":"w_target",att:"a"}},dot:{name:"TransformerConv",options:"root_weight=False",copies:{"lin_query.weight":"w_target","lin_key.weight":"w","lin_value.weight":"w"}},uniform:{name:"GATConv",options:"add_self_\
loops=False",copies:{"lin.weight":"w",att_src:"zero",att_dst:"zero"}},gcn:{name:"GCNConv",options:"add_self_loops=False",copies:{"lin.weight":"w"},call:"h, (edges, alpha) = conv(h, edge_index), gcn_norm(edge_index, add_self_loops=False)"}};function ha(n){return la[n.scoring]?ft(n)&&n.k!=="all"?"PyG's layers have no top-K.":ft(n)&&n.softmax==="off"?"PyG's layers always take the softmax.":"":"PyG has no layer that returns the weights of this score."}function da(n){let{name:t,options:e,copies:s,call:o}=la[n.
scoring],i=J(n),r=c=>JSON.stringify(c).replaceAll(",",", "),a=n.attend==="all"?"[i + j for i in names for j in names]":"links + [link[::-1] for link in links] + [i + i for i in names]";return["import torch",`from torch_geometric.nn import ${t}`,...o?["from torch_geometric.nn.conv.gcn_conv import gcn_norm"]:[],"",`names, links = "${i.join("")}", ${r(n.links)}`,`h = torch.tensor(${r(i.map(c=>n.nodes[c].features))}).float()`,`pairs = ${a}`,"edge_index = torch.tensor([[names.index(node) for node in \
pair] for pair in pairs]).T","",`conv = ${t}(2, 2, bias=False, ${e}).requires_grad_(False)`,...Object.entries(s).map(([c,h])=>`conv.${c}.view(-1)[:] = torch.tensor(${r(n.parameters[h]??[0,0])})`),`for _ in range(${n.layers}):`,`    ${o??zh}`,"for (j, i), weight in zip(edges.T.tolist(), alpha.flatten().tolist()):",'    print(f"{names[j]} -> {names[i]}: {weight:.4f}")',""].join(`
`)}function pa({setup:n,board:t,layers:e,layer:s,isHidden:o}){let{target:i,source:r}=t,{steps:a}=n.scorings[t.scoring],c=s.edges[i][r],h=t.softmax==="on"||!ft(t),l=m`
    <h2>
      Edge from j = ${r} to i = ${i}${e.length>1&&`, in layer ${e.length}`}
      ${!c&&m` <small>These two are not linked, so the weight is 0.</small>`}
    </h2>`;if(o)return m`${l}<${Re} steps=${a.slice(0,1)} conditions=${{}} />`;if(!c)return m`${l}<${Re} steps=${a} conditions=${{whole:h,raw:!h}} />`;let d=Object.values(s.edges[i]),f=d.filter(({isKept:_})=>_).map(({score:_})=>_),p=Math.abs(Math.max(...f))>Tn?Math.max(...f):0,u=jt(t.scoring),g={...t.parameters,z:s.messages[r],zTarget:s.queries[i]},$={score:c.score,weight:c.weight,total:bt(s,i),shift:p,exp:Math.exp(c.score-p),denominator:V(f.map(_=>Math.exp(_-p))),"degree-i":String(d.length),"de\
gree-j":String(Object.keys(s.edges[r]).length),z:xt(g.z),output:xt(s.output[i]),...u.numbers?.(g)},y={unclipped:!0,whole:h&&f.length===d.length,cut:h&&f.length<d.length,kept:h&&c.isKept,shifted:h&&c.isKept&&p!==0,raw:!h,counted:c.isKept,dropped:!c.isKept},w=Object.fromEntries(Object.entries($).map(([_,b])=>[_,typeof b=="string"?b:nt(b)]));return m`${l}<${Re} steps=${a} conditions=${y} numbers=${{texts:w,terms:u.terms?.(g)}} />`}var Gh={pictures:{graph:ia,plane:ca,matrix:aa,losses:Vr},settings:{switches:zr},sums:{parameters:Gr,working:pa}};function fa({block:n}){let t=W(),e=sa(n),s=Zr(n,e),{board:o,problem:i}=e,r=Xe(n,o),[a,c]=[t.value("hide")==="true",!!t.page?.lesson],h={setup:n,editor:e,board:o,layers:r,layer:r[r.length-1],isHidden:a};Pe("answer",a?"Predict it first. The weights are hidden.":Br(o,r));let l=!c&&s.goal?.panels||[],d=([f,p])=>m`
    <section data-panel=${f} style=${{"--order":l.includes(f)?l.indexOf(f)+1:9}}>
      <${p} ...${h} />
    </section>`;return m`
    <div ...${P(n)}>
      ${i&&m`<p data-tone="error" role="alert">The link's board was ignored, so this is the scene's own. ${i}</p>`}
      ${!c&&m`<${ta} ...${h} progress=${s} /><${ea} ...${h} progress=${s} />`}
      ${Object.entries(Gh).map(([f,p])=>m`<div class="band" data-band=${f}>${Object.entries(p).map(d)}</div>`)}
    </div>`}function ua(){let n=W(),{saved:t}=go(n.page?.body,n),e=ha(t);return m`
    <div class="block Button">
      <button disabled=${!!e} onClick=${()=>hs(new Blob([da(t)],{type:"text/x-python"}),"playground.py")}>
        Lines of PyG that print these weights${e&&m`<small>${e}</small>`}
      </button>
    </div>`}var yo=class{stops=[];isGrowing=!1;playing;leftAt;constructor(t,e){this.stage=t,this.parameter=e}preview(t){this.stage.preview={name:this.parameter,value:this.stops[Math.round(t)],position:t},this.stage.follow()}commit(){let{preview:t}=this.stage;this.halt(),t?.name===this.parameter&&(this.leftAt=t.value,this.stage.go(I({[this.parameter]:t.value})))}halt(){cancelAnimationFrame(this.playing??0),this.playing=void 0,this.stage.preview?.name===this.parameter&&(this.stage.preview=void 0)}play(t,e){let s=performance.
now(),o=()=>{let[i,r]=[this.stops.length-1,performance.now()];[t,s]=[Math.min(t+(r-s)/1e3/e,i),r],this.playing=requestAnimationFrame(o),this.preview(t),t===i&&!this.isGrowing&&this.commit()};this.playing=requestAnimationFrame(o)}};function ma({block:n}){let t=W(),{label:e,parameter:s,options:o,help:i,seconds_a_stop:r}=n,a=ct(()=>new yo(t,s),[e,s,r]);a.stops=o.map(([g])=>g),a.isGrowing=n.is_growing,K(()=>{let g=()=>a.halt();return t.root.addEventListener("step",g),()=>{t.root.removeEventListener(
"step",g),g()}},[a]),K(()=>{!n.plays||St()||(a.halt(),a.play(0,r))},[n.plays]);let c=a.stops.indexOf(Wn(t,n)),h=I({[s]:a.stops.at(c?0:-1)}),l=({currentTarget:g})=>{a.halt(),a.preview(g.valueAsNumber)},d=()=>setTimeout(()=>a.commit()),f=a.stops[c]===a.leftAt&&c<o.length-1,p=()=>a.playing?a.commit():a.play(f?c:0,r),u=(g,$,y)=>{let w=()=>{a.preview(c+g),a.commit()};return m`<button class="step" aria-label=${y} disabled=${!o[c+g]} onClick=${w}>${$}</button>`};return m`
    <div ...${P(n,{timeline:r})} title=${i} hidden=${t.offered(h)===null}>
      <span class="label">${e}</span>
      ${r>0&&m`<button class="primary" onClick=${p}>${a.playing?"Pause":"Play"}</button>`}
      ${n.has_steps&&[u(-1,"\u2039","Step back"),u(1,"\u203A","Step forward")]}
      <input type="range" min="0" max=${o.length-1} value=${c} aria-label=${e}
        aria-valuetext=${o[c][1]} onInput=${l} onChange=${()=>a.commit()} onPointerUp=${d} />
      <b class="readout">${o[c][1]}</b>
    </div>`}var[_o,un]=[1,2];function ga(n){let t=10**Math.floor(Math.log10(n/3)),e=[1,2,2.5,5,10].map(s=>s*t).find(s=>n/s<=3)??n;return U(Math.ceil(n/e-1e-9)+1).map(s=>Number((s*e).toPrecision(6)))}function $a({lanes:n,uniform:t,...e}){let s=r=>n.map(({curves:a})=>a[r]),o=r=>B(r,0),i=s("share").some(r=>r?.[un].some(a=>a!==null));return m`
    <div class="curves outcome">
      <p class="legend">
        ${n.map(({title:r},a)=>m`<span class="lane-${a}"><i class="stroke" />${r}</span>`)}
        <span><i class="stroke" />validation</span>
        <span><i class="stroke dotted" />training</span>
      </p>
      <${vo} title="Loss" curves=${s("loss")} asText=${r=>E(r,2)} ...${e} />
      <${vo} title="Accuracy" curves=${s("accuracy")} asText=${o} ...${e} />
      ${i&&m`
        <${vo} title="Attention to another class" curves=${s("share")} asText=${o} level=${t} ...${e} />`}
      <p class="epochs">
        ${ga(e.lastEpoch).filter(r=>r<=e.lastEpoch&&Number.isInteger(r)).map(r=>m`
          <span style=${{left:`${100*r/e.lastEpoch}%`}}>${r||"epoch 0"}</span>`)}
      </p>
    </div>`}function vo({title:n,curves:t,asText:e,level:s,epoch:o,settled:i,lastEpoch:r}){let a=t.flatMap(p=>p?[...p[_o],...p[un]]:[]),c=ga(a.reduce((p,u)=>Math.max(p??0,u??0),s??0)||1),h=c[c.length-1],l=(p,u,g)=>p[0].flatMap(($,y)=>$>g||p[u][y]===null?[]:`${$},${h-Number(p[u][y])}`).join(" "),d=(p,u)=>p&&[_o,un].map(g=>m`
      <g class="lane-${u} ${g===_o?"dotted":""}">
        <polyline class="ahead" points=${l(p,g,1/0)} />
        <polyline points=${l(p,g,o)} />
      </g>`),f=(p,u)=>{let g=p?.[un][p[0].findLastIndex($=>$<=i)];return typeof g=="number"&&m`<b class="lane-${u}">${e(g)}</b>`};return m`
    <figure>
      <figcaption><b>${n}</b>${t.map(f)}</figcaption>
      <div class="plot">
        ${c.map(p=>m`<span class="level" style=${{bottom:`${100*p/h}%`}}><span>${e(p)}</span></span>`)}
        ${typeof s=="number"&&m`<span class="uniform" style=${{bottom:`${100*s/h}%`}}><span>uniform</span></span>`}
        <svg viewBox="0 0 ${r} ${h}" preserveAspectRatio="none">${t.map(d)}</svg>
        <i class="cursor" style=${{left:`${100*o/r}%`}} />
      </div>
    </figure>`}var Vh=12,qh="(max-width: 700px)",wa=300,jh=12;function bo(n){return n<=Vh&&!matchMedia(qh).matches}function ya({nodes:n,points:t,corners:e,position:s,chosen:o,title:i}){let r=W(),a=H(null),[{width:c,height:h,em:l},d]=tt({width:0,height:0,em:0}),{root:f}=dt((x,M)=>at(x,M,()=>{let C=parseFloat(getComputedStyle(x).fontSize);d({width:x.offsetWidth,height:x.offsetHeight,em:C})})),p=bo(e.length),[u,g]=p?[3.9*l,1.6*l]:[l,l],$=Math.max(Math.min(c/2-u,h/2-g),1),y=(x,M)=>[c/2+$*x,h/2-$*M],w=t.nodes.length,
[_,b,k]=[Math.floor(s)*2*w,Math.ceil(s)*2*w,s%1],N=x=>{let[M,C]=[2*x,2*x+1].map(G=>((1-k)*t.xy[_+G]+k*t.xy[b+G])/127.5-1);return y(M,e.length>2?C:x*.618034%1-.5)},A=x=>{let M=Math.min(Math.max(.8*$/Math.sqrt(w),1.4),5);for(let C=0;C<w;C+=wa){let G=new Map;for(let Q=C;Q<Math.min(C+wa,w);Q++){let Z=n.colour(t.nodes[Q]);(G.get(Z)??G.set(Z,[]).get(Z))?.push(Q)}for(let[Q,Z]of G){x.fillStyle=Q,x.beginPath();for(let[T,Y]of Z.map(N))x.moveTo(T+M,Y),x.arc(T,Y,M,0,2*Math.PI);x.fill()}}};K(()=>{a.current.paintOn=
A,c&&A(vt(a.current))},[t,s,c,h,l]);let L=({offsetX:x,offsetY:M})=>{let C=Array.from(t.nodes,(Q,Z)=>Math.hypot(N(Z)[0]-x,N(Z)[1]-M)),G=C.reduce((Q,Z)=>Math.min(Q,Z));G<jh&&r.go(I({node:n.ids[t.nodes[C.indexOf(G)]],source:""}))},[F,v]=o<0?[]:N(o),S=([x,M],C)=>{let[G,Q]=y(x,M),Z=Math.abs(x)>.6,[T,Y]=Z?[Math.sign(x),M/2]:[1.5*x,Math.sign(M)],kt=`calc(${50*(T-1)}% + ${.55*T}em) calc(${-50*(Y+1)}% - ${.5*Y}em)`;return m`
      <span class="corner ${Z?"":"level"}" style=${{left:`${G}px`,top:`${Q}px`,translate:kt}} title=${n.classes[C]}>
        ${rt(n.classes[C],26)}
      </span>`};return m`
    <div class="polygon" ref=${f} role="img" aria-label="Every ${n.noun} between the classes, under ${i}">
      <svg>
        <polygon points=${e.map(([x,M])=>y(x,M)).join(" ")} />
        ${e.map(([x,M],C)=>m`
          <circle cx=${y(x,M)[0]} cy=${y(x,M)[1]} r=${.42*l} fill=${n.palette[C]} opacity="0.45" />`)}
      </svg>
      <canvas ref=${a} onClick=${L} />
      <svg>${o>=0&&m`<circle class="ring" cx=${F} cy=${v} r=${.45*l} />`}</svg>
      ${p&&e.map(S)}
    </div>`}var Xh=400;function Yh(n,t){let e=H(n),[,s]=tt(0);return(t||St())&&(e.current=n),K(()=>{if(e.current===n)return;let[o,i]=[e.current,performance.now()],r=requestAnimationFrame(function a(){let c=Math.min((performance.now()-i)/Xh,1);e.current=c<1?o+(n-o)*(1-(1-c)**3):n,c<1&&(r=requestAnimationFrame(a)),s(performance.now())});return()=>cancelAnimationFrame(r)},[n]),e.current}function Jh(n,t){let[e,s]=[Math.floor,Math.ceil].map(o=>n[Math.min(o(t),n.length-1)]);return e+(s-e)*(t%1)}function _a(n,t){let e=n.
findIndex(s=>s>t);return e<1?e<0?n.length-1:0:e-1+(t-n[e-1])/(n[e]-n[e-1])}function va({block:n}){let t=W(),{lanes:e,stops:s,last_epoch:o,uniform:i}=n,r=Math.max(t.position("epoch",s,n.epoch),0),a=Yh(r,t.preview?.name==="epoch"),[c,h]=[a,Math.round(r)].map(u=>s.length?Jh(s.map(Number),u):o),l=e.filter(({epochs:u})=>u.length),d=l[0]&&et.of(t.part(l[0].graph)),f=t.nodes([]).find(u=>d?.places.has(u))??n.node,p=new Set(e.map(({note:u})=>u).filter(Boolean));return m`
    <div ...${P(n)} data-epoch=${a===r?h:null}>
      <div class="models">
        ${l.map(u=>m`<${Qh} lane=${u} id=${f} epoch=${c} settled=${h} />`)}
      </div>
      <${$a} lanes=${e} epoch=${c} settled=${h} lastEpoch=${o} uniform=${i} />
      <p class="legend">
        ${d&&m`
          <span class="faint">Each ${d.noun} has the colour of its true class, and lies near the class that is predicted.</span>
          <span><i class="edge" />attention, mean of the heads</span>
          <span><i class="dashed" />dropped by top-K</span>`}
        ${d&&!(bo(d.classes.length)&&l[0].points)&&d.classes.map((u,g)=>m`<span><${X} colour=${d.palette[g]} />${u}</span>`)}
        ${[...p].map(u=>m`<span class="faint note">${u}</span>`)}
      </p>
    </div>`}function Qh({lane:n,id:t,epoch:e,settled:s}){let o=W(),i=et.of(o.part(n.graph)),r=i.places.get(t),a=o.part(n.points),c=Math.round(_a(n.epochs,s)),h=n.epochs[c],l=n.curves.accuracy[2][h-1],d=a?.nodes.indexOf(r)??-1,f=c*(a?.nodes.length??0)+d;return m`
    <section>
      <p class="heading">
        <b>${n.title}</b>
        <span>
          ${h?`epoch ${h}`:"before training"}
          ${typeof l=="number"&&m`<span class="outcome">, validation <b>${Ht(l,n.valNodes)}</b></span>`}
        </span>
      </p>
      <p class="chosen-node">
        <span class="name" title=${i.label(r)}><${X} colour=${i.colour(r)} />${r===void 0?t:i.label(r)}</span>
        ${a&&d>=0&&m`
          <span class="outcome">
            → <${X} colour=${i.palette[a.likeliest[f]]} />
            ${`${rt(i.classes[a.likeliest[f]],22)} `}<b>${a.percents[f]}%</b>
          </span>`}
      </p>
      ${a&&m`
        <${ya} nodes=${i} points=${a} corners=${n.corners} position=${_a(n.epochs,e)}
          chosen=${d} title=${n.title} />`}
      <${td} lane=${n} nodes=${i} node=${r} place=${c} />
    </section>`}function Zh(n,t,e){let s=n.frames??=[];for(;s.length<=e;){let o=s.at(-1),i=n.differences.subarray(s.length*t,(s.length+1)*t);s.push(i.map((r,a)=>r+(o?.[a]??0)))}return s[e]}function td({lane:n,nodes:t,node:e,place:s}){let o=W(),i=o.part(n.edges);if(e===void 0||!i.isComplete[e]){let c=o.host.hasPython&&o.differences(o.page?.query??"").includes("node");return m`<p class="faint lacking">${c?"\u2026":`The frames do not hold this ${t.noun}'s attention.`}</p>`}let r={chosen:o.value("so\
urce"),isHidden:o.value("hide")==="true"},a=c=>{wt(i);let h=Zh(o.part(n.weights),i.source.length,s),d={heads:1,weights:Float32Array.from(h,p=>Math.max(p,0)/1e3),kept:h.map(p=>+(p>=0))},f={nodes:t,edges:i,droppedHeads:new Set,attention:()=>d,rootShares:()=>{}};c.show(new Wt(f,e,n.layer,1).describe(1),r)};return m`<${It} version=${JSON.stringify([n.weights,e,s,r])} draw=${a} />`}var Ae={Arithmetic:$i,Button:Ei,Chart:yi,Choice:Ds,CloudPlayer:Ge(Zs),Comparison:_i,Confusion:vi,Controls:Hn,DiffusionPlayer:Ge(en),Explorer:gr,Flow:vr,Heads:kr,LessonCard:Ai,LikenessPlayer:Ge(tn),Links:Ni,Map:Or,Margins:Tr,Menu:Li,Offer:Ci,Panel:Mi,Pending:Oi,Playground:fa,PygButton:ua,ReachPlayer:Ge(sn),Row:bi,Search:ye,Section:xi,Sentence:ki,Sentences:Si,Slider:ma,Stack:Hn,Toggle:Ti,Training:va};var ba;function Qe(n,t){clearTimeout(ba);try{history[t?"pushState":"replaceState"]({},"",n)}catch{ba=setTimeout(()=>Qe(n,t),1e3)}}var xa="gatviz_visitor",ed=150,sd=2e3;function ka(n){let t=new URL(n,location.href);return t.searchParams.sort(),t.href}function nd(n){let t=n;try{t=localStorage[xa]??=n}catch{}return document.cookie=`${xa}=${t}; path=/; max-age=31536000; SameSite=Lax`,t}var xo=class{constructor(){Object.assign(this,{hasPython:!0,prefetches:!0,outbox:[],turn:0,latestChange:0,downloaded:new Set}),this.root=document.createElement("div"),this.stage=new Vt(this.root,this,Ae),addEventListener("popstate",t=>t.isTrusted&&
this.onBack())}take({data:t,parentElement:e,setStateValue:s}){this.setStateValue=s,this.root.parentNode!==e&&this.mount(e);let o=JSON.parse(new TextDecoder().decode(t));this.base??=location.pathname.replace(new RegExp(`(/(${o.paths.join("|")}))?/?$`),"/"),this.plotlyUrl=this.base+o.plotly,o.channel!==this.channel&&this.join(o),this.outbox=this.outbox.filter(({turn:i})=>i>o.turn),o.turn<this.latestChange?this.stage.receive(o.parts):(this.stage.hold(o.parts),this.write(new URLSearchParams(o.page.query),
o.moves!==this.moves),this.moves=o.moves,this.stage.show(o.page),document.body.classList.toggle("without-sidebar",o.page.is_presenting)),this.outbox.length||this.stage.parts.asked.clear();for(let i of o.saved)this.download(i);clearTimeout(this.polling),o.poll&&!this.outbox.length&&(this.polling=setTimeout(()=>this.send({}),1e3*o.poll)),this.root.dataset.settled=!o.poll&&!this.outbox.length}mount(t){t.append(this.root),this.theme?.disconnect(),this.theme=new MutationObserver(()=>this.stage.follow()),
this.theme.observe(t.closest("[style*='--st-']")??t,{attributeFilter:["style"]})}join({channel:t,turn:e,moves:s,secret:o}){let i=!!this.channel,r=o&&nd(o);Object.assign(this,{channel:t,turn:e,moves:s,outbox:[],latestChange:0,downloaded:new Set}),r!==o&&this.send({secret:r}),(i||r!==o&&location.search)&&this.send({address:String(this.addressBar())})}send(t){this.outbox.push({...t,turn:++this.turn}),("change"in t||"address"in t)&&(this.latestChange=this.turn),this.root.dataset.settled=!1,clearTimeout(
this.sending);let e=()=>this.setStateValue("outbox",{channel:this.channel,messages:[...this.outbox]});this.sending=setTimeout(e,t.isDrawn?ed:0)}fetch(t){this.send({need:t})}loadPlotly(){return new Promise(t=>O("script",document.head,{src:this.plotlyUrl,onload:t}))}href(t){let e=new URLSearchParams(t),s=e.get("page");return e.delete("page"),e.get("view")===s&&e.delete("view"),`${this.base}${s==="home"?"":s}?${String(e).replace(/%2F|%3A|%2C/g,decodeURIComponent)}`}addressBar(){let t=new URLSearchParams(
location.search);return t.set("page",location.pathname.slice(this.base.length).replace("/","")||"home"),t}write(t,e){let[s,o]=[this.href(t),location.pathname];ka(s)!==ka(location.href)&&(Qe(s,e),location.pathname!==o&&dispatchEvent(new PopStateEvent("popstate")))}onBack(){let t=this.addressBar();this.send({address:String(t)}),(t.get("view")??t.get("page"))===this.stage.page?.view&&(this.stage.query=t,this.stage.follow())}download(t,e=100){if(this.downloaded.has(t))return;let s=document.querySelector(
`.st-key-saved-${t} button`);if(!s)return e&&setTimeout(()=>this.download(t,e-1),30);this.downloaded.add(t),s.click(),setTimeout(()=>this.send({saved:t}),sd)}};function od(){let n=new URL(location.href);n.searchParams.has("token")&&(n.searchParams.delete("token"),history.replaceState(history.state,"",n))}function Sa(){if(window.gatviz)return;od(),window.gatviz=new xo;let n=()=>window.gatvizComponent&&window.gatviz.take(window.gatvizComponent);addEventListener("gatviz",n),n()}var Oa=[1,2,4,8],id="Part of this page could not be loaded, so it may not show what you chose. Trying again\u2026 If this goes on, check the connection and reload the page.";async function Ma(n){let t=Uint8Array.from(atob(n),e=>e.charCodeAt(0));return new Response(new Blob([t]).stream().pipeThrough(new DecompressionStream("deflate"))).text()}var ko=class{constructor(t){Object.assign(this,{manifest:t,hasPython:!1,prefetches:!1,pages:new Map,ways:new Map});for(let e of t.entries)e.fixed=Object.entries(
e.fixed).map(([s,o])=>[s,this.plain(s,o)]);this.failed=new Set,this.alert=O("p",document.body,{className:"not-loaded",role:"alert"}),this.stage=new Vt(O("div",document.body),this,Ae),window.gatvizPart=(e,s)=>{document.currentScript.dataset.taken=!0,this.take(e,s)},addEventListener("hashchange",()=>this.open(this.addressBar())),matchMedia("(prefers-color-scheme: dark)").addEventListener("change",()=>this.stage.follow()),this.open(this.addressBar())}addressBar(){let{views:t,presets:e,usualPreset:s,
start:o}=this.manifest,[,i,r]=(location.hash.slice(1)||o).match(/^\/?([^?]*)\??(.*)$/s),a=new URLSearchParams(r),c=e[a.get("preset")]??e[s];a.delete("preset"),a.set("page",i in t?i:"home");for(let[h,l]of Object.entries({view:t[a.get("page")][0],data:"cora",...c}))a.has(h)||a.set(h,l);return a}link(t){let e=new URLSearchParams(t),s=e.get("page");return e.delete("page"),`/${s==="home"?"":s}?${e}`}href(t){return`#${this.link(t)}`}write(t,e){location.protocol==="about:"||Qe(this.href(t),e)}send(){this.
open(this.stage.query)}reachable(t){if(this.stage.query!==this.waysFrom&&([this.waysFrom,this.ways]=[this.stage.query,new Map]),!this.ways.has(t)){let{views:e,elsewhere:s,home:o}=this.manifest,i=new URLSearchParams(t),r=(d,f)=>String(new URLSearchParams([...[...new URLSearchParams(d)].filter(([p])=>!new URLSearchParams(f).has(p)),...new URLSearchParams(f)])),a=i.has("page")&&i.get("view")===e[i.get("page")]?.[0]&&!i.has("data"),c=[t,...a?e[i.get("page")].map(d=>r(t,I({view:d}))):[]],l=s&&(i.has(
"view")||i.has("lesson"))&&!i.has("scoring")&&!i.has("layers")?[...c,...c.map(d=>r(d,s)),...i.has("lesson")?[o]:[]]:c;this.ways.set(t,l.find(d=>this.entryFor(this.stage.after(d)))??null)}return this.ways.get(t)}fetch(t){let{texts:e}=this.manifest;for(let s of t)e?this.take(s,e[s]):this.request(s)}request(t,e=0){let s=O("script",document.head,{src:this.manifest.files[t]});s.onload=s.onerror=()=>{if(s.remove(),s.dataset.taken)this.failed.delete(t);else{this.failed.add(t);let i=Oa[e]??Oa.at(-1);setTimeout(
()=>this.request(t,e+1),1e3*i)}let o=this.failed.size?id:"";this.alert.textContent!==o&&(this.alert.textContent=o)}}loadPlotly(){return new Promise(t=>{this.onPlotly=t,this.fetch(["plotly"])})}async take(t,e){let s=await Ma(e);if(t==="plotly")return this.onPlotly(O("script",document.head,{text:s}));if(this.pages.has(t))return this.pages.set(t,JSON.parse(s)),this.open(this.opening);this.stage.receive({[t]:s}),this.settle()}open(t){this.opening=t;let e=this.entryFor(t),{lacking:s,cards:o}=this.manifest,
i=e?.page??s??this.manifest.entries[0].page;this.pages.has(i)||(this.pages.set(i,null),this.fetch([i]));let r=this.pages.get(i);if(this.isLoading=!r,!r)return this.settle();let a={query:String(t),at:t.get("at")??"",is_presenting:t.get("present")==="true",lesson:o[[t.get("lesson"),t.get("slide")??1,t.get("answer")==="true"].join("/")]??null};!e&&s&&(a.body=JSON.parse(ii(JSON.stringify(r.body),{link:this.link(t)}))),this.stage.show({...r,...a}),this.settle()}settle(){this.stage.root.dataset.settled=
!this.isLoading&&!this.stage.coming}plain(t,e){return String((e.length?e:[this.manifest.usual[t]]).map(s=>isNaN(s)?s:Number(s)))}entryFor(t){let e=new Map,s=i=>e.get(i)??e.set(i,this.plain(i,t.getAll(i))).get(i),o=this.manifest.entries.filter(({fixed:i})=>i.every(([r,a])=>a===s(r)));return o.find(({isLesson:i})=>i===t.has("lesson"))??o[0]}};async function Aa(){let n=JSON.parse(document.getElementById("manifest").textContent);window.gatviz=new ko({...n,...JSON.parse(await Ma(n.contents))})}return Pa(rd);})();
